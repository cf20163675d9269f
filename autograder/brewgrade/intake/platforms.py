"""Recognise a platform's bulk download from the entries of one folder, and label them."""

import re
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import takewhile
from typing import Any

from brewgrade.errors import UserError
from brewgrade.intake import file_names
from brewgrade.intake.file_names import Label
from brewgrade.intake.quotas import Rejected
from brewgrade.intake.times import read_time
from brewgrade.intake.unpacking import File, encodable
from brewgrade.model import Platform, Student

GRADESCOPE_RECORD = "submission_metadata.yml"
Entries = dict[str, list[File]]  # A folder's files and subfolders, each with the files it holds.
Labels = dict[str, list[Label]]  # By entry. A group's entry has a label for each member.


def label(entries: Entries, platform: Platform | None = None) -> Labels:
    """With `platform`, only its names are looked for, and every name that fits is believed."""
    readers: dict[Platform, Callable[[Entries], Labels]] = {
        "gradescope": _gradescope,
        "blackboard": _blackboard,
        "moodle": partial(_each, file_names.moodle),
        "brightspace": partial(_each, file_names.brightspace),
        "canvas": partial(_each, file_names.canvas) if platform else _canvas,
    }
    found = (read(entries) for name, read in readers.items() if platform in (None, name))
    return next(filter(None, found), {})


def _each(read: Callable[[str], Label | None], entries: Entries) -> Labels:
    return {entry: [found] for entry in entries if (found := read(entry))}


def _canvas(entries: Entries) -> Labels:
    """A plain name such as `ps_1_20417_final` fits too, so the folder as a whole must agree."""
    labels = _each(file_names.canvas, entries)
    found = [label for [label] in labels.values()]
    ids = {label.student.platform_id for label in found}
    people = {(label.student.platform_id, label.student.name) for label in found}
    # Canvas never gives one student two files of the same name.
    repeats = len({label.file for label in found}) < len(found)
    one_id_for_all = len(ids) == 1 and len(found) > 1 and (repeats or len(min(ids)) < 3)
    is_plain = 2 * len(found) < len(entries) or len(people) > len(ids) * 1.2 or one_id_for_all
    return {} if is_plain else labels


def _blackboard(entries: Entries) -> Labels:
    heads = {entry: head for entry in entries if (head := file_names.blackboard_head(entry))}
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
    labels = {
        e: file_names.blackboard(e, titles, full_names.get(head, "")) for e, head in heads.items()
    }
    return {entry: [label] for entry, label in labels.items() if label}


def _gradescope(entries: Entries) -> Labels:
    if GRADESCOPE_RECORD not in entries:
        return {}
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
                        submitted_at=read_time(details.get(":created_at", "")),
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
