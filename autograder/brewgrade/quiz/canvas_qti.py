"""The banks as a QTI package for Canvas: one quiz, with a group for each question."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence

from text2qti.config import Config
from text2qti.qti import QTI
from text2qti.quiz import Quiz

from brewgrade.errors import UserError
from brewgrade.quiz.questions import LETTERS, Bank, Version
from brewgrade.quiz.wording import as_choice, as_html, feedback


def canvas_zip(title: str, banks: Sequence[Bank]) -> bytes:
    texts = [version.text for bank in banks for version in bank.versions]
    if len(set(texts)) < len(texts):
        raise UserError("Two quiz questions have the same text. Reword one of them.")
    lines = [f"Quiz title: {title}", "Shuffle answers: true", "Show correct answers: false"]
    for bank in banks:
        lines += ["GROUP", "Pick: 1", "Points per question: 1"]
        for number, version in enumerate(bank.versions, 1):
            lines += [f"Title: {bank.name}, version {number}", *_question(version)]
        lines.append("END_GROUP")
    package = QTI(Quiz("\n".join(lines), config=Config()))
    date = r"(?<=<imsmd:dateTime>)[^<]*"
    package.imsmanifest_xml = re.sub(date, "1980-01-01", package.imsmanifest_xml)
    return _without_dates(package.zip_bytes())


def _question(version: Version) -> Iterator[str]:
    yield f"1. {_verbatim(f'{as_html(version.text)}<p>{version.instruction}</p>')}"
    if not version.choices:
        yield f"= {version.right} +- {version.tolerance}"
    for letter, choice in zip(LETTERS, version.choices, strict=False):
        yield f"{'*' if choice == version.right else ''}{letter}) {as_choice(choice)}"
        if choice != version.right:
            yield f"... {_verbatim(str(feedback(version.wrong[choice])))}"


def _verbatim(html: str) -> str:
    """One line of HTML, in which text2qti finds no Markdown and no LaTeX."""
    escaped = re.sub(r"[\n$\\`]", lambda sign: f"&#{ord(sign[0])};", html.replace(">\n<", "><"))
    return f"<div>{escaped}</div>"


def _without_dates(archive: bytes) -> bytes:
    """The same quiz is then the same file, whenever it is made."""
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(archive)) as old, zipfile.ZipFile(packed, "w") as new:
        for name in old.namelist():
            new.writestr(zipfile.ZipInfo(name), old.read(name), zipfile.ZIP_DEFLATED)
    return packed.getvalue()
