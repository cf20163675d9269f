"""Recognise a platform's bulk download from the entries of one folder, and label them."""

import re
from collections import defaultdict
from contextlib import suppress
from datetime import datetime
from itertools import takewhile
from typing import Any

from brewgrade.errors import UserError
from brewgrade.intake import names
from brewgrade.intake.files import File, encodable
from brewgrade.intake.limits import Rejected
from brewgrade.intake.names import Label
from brewgrade.model import Student

GRADESCOPE_RECORD = "submission_metadata.yml"
Entries = dict[str, list[File]]  # A folder's files and subfolders, each with the files it holds.
Labels = dict[str, list[Label]]  # By entry. A group's entry has a label for each member.


def label(entries: Entries) -> Labels:
    if GRADESCOPE_RECORD in entries:
        return _gradescope(entries)
    labels = _blackboard(entries)
    for entry in entries:
        if found := names.moodle(entry) or names.brightspace(entry):
            labels.setdefault(entry, [found])
    return labels or _canvas(entries)


def _canvas(entries: Entries) -> Labels:
    """A plain name such as `ps_1_20417_final` fits too, so the folder as a whole must agree."""
    found = {entry: label for entry in entries if (label := names.canvas(entry))}
    ids = {label.student.platform_id for label in found.values()}
    people = {(label.student.platform_id, label.student.name) for label in found.values()}
    # Canvas never gives one student two files of the same name.
    repeats = len({label.file for label in found.values()}) < len(found)
    one_id_for_all = len(ids) == 1 and len(found) > 1 and (repeats or len(min(ids)) < 3)
    if 2 * len(found) < len(entries) or len(people) > len(ids) * 1.2 or one_id_for_all:
        return {}
    return {entry: [label] for entry, label in found.items()}


def _blackboard(entries: Entries) -> Labels:
    heads = {entry: head for entry in entries if (head := names.blackboard_head(entry))}
    titles, full_names = set(), {}
    for entry, head in heads.items():
        if re.search(r"_attempt_[-\d]{19}\.txt$", entry):
            with suppress(Rejected):
                receipt = entries[entry][0].read()[:1000].decode(errors="replace")
                found = re.match(r"[^:\n]*: *(.*) \((\S+)\)\s*$", receipt.partition("\n")[0])
                if found and head.endswith(f"_{found[2]}"):
                    titles.add(head.removesuffix(f"_{found[2]}"))
                    full_names[head] = found[1]
    # Without receipts, the title is what all the names share.
    words = zip(*(head.split("_")[:-1] for head in heads.values()), strict=False)
    titles = titles or {"_".join(some[0] for some in takewhile(lambda w: len(set(w)) == 1, words))}
    labels = {e: names.blackboard(e, titles, full_names.get(head, "")) for e, head in heads.items()}
    return {entry: [label] for entry, label in labels.items() if label}


def _gradescope(entries: Entries) -> Labels:
    import yaml  # Slow to import, and needed only here.

    record = entries[GRADESCOPE_RECORD][0]
    labels: Labels = defaultdict(list)
    try:
        # This loader builds only strings, so an id keeps its leading zeros.
        loader = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
        for entry, details in yaml.load(record.read(), loader).items():
            submitters = details[":submitters"] if entry in entries else []
            for submitter in submitters:
                labels[entry].append(
                    Label(
                        _gradescope_student(submitter, entry),
                        submitted_at=_gradescope_time(details.get(":created_at", "")),
                        attempt=len(details.get(":history", "")) + 1,
                        group=entry if len(submitters) > 1 else "",
                    )
                )
    except (Rejected, yaml.YAMLError, AttributeError, KeyError, TypeError):
        raise UserError(f"{record.path} is damaged. Export the submissions again.") from None
    return dict(labels)


def _gradescope_student(submitter: dict[str, Any], folder: str) -> Student:
    name, sid, email = (encodable(submitter.get(k, "")) for k in (":name", ":sid", ":email"))
    return Student(email.lower() or sid or f"{name} ({folder})", name, "gradescope", sid, folder)


def _gradescope_time(text: str) -> datetime | None:
    try:
        return datetime.fromisoformat(re.sub(r" (?=Z|[-+])", "", text))
    except ValueError:
        return None
