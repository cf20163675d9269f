"""Records to JSON and back. A field added later needs only a default for old rows to load."""

import json
from dataclasses import replace
from datetime import datetime
from typing import Any

from brewgrade.model import (
    Assignment,
    CaseResult,
    Cell,
    Question,
    QuestionResult,
    Result,
    RubricItem,
    Status,
    Student,
    Submission,
    WrittenQuestion,
)


def encode(record: object) -> str:
    if isinstance(record, Submission):
        record = replace(record, work=None)
    if isinstance(record, Assignment):
        record = {k: v for k, v in vars(record).items() if k not in ("origin", "execution")}
    return json.dumps(record, default=_plain, separators=(",", ":"))


def _plain(value: object) -> object:
    return value.isoformat() if isinstance(value, datetime) else vars(value)


def _build(kind: Any, fields: dict[str, Any], **parts: Any) -> Any:
    """Make a `kind`. Its lists become tuples, of whatever `parts` builds for that field."""
    for name, value in fields.items():
        if type(value) is list:
            fields[name] = tuple(map(parts[name], value) if name in parts else value)
    return kind(**fields)


def decode_assignment(text: str) -> Assignment:
    return _build(
        Assignment,
        json.loads(text),
        questions=lambda question: _build(Question, question),
        template=lambda cell: _build(Cell, cell),
        written=lambda written: _build(
            WrittenQuestion, written, rubric=lambda item: RubricItem(**item)
        ),
    )


def decode_submission(text: str) -> Submission:
    fields = json.loads(text)
    fields["student"] = _build(Student, fields["student"])
    if fields["status"]:
        fields["status"] = Status(fields["status"])
    if fields["submitted_at"]:
        fields["submitted_at"] = datetime.fromisoformat(fields["submitted_at"])
    return _build(Submission, fields)


def decode_result(text: str) -> Result:
    fields = json.loads(text)
    fields["status"] = Status(fields["status"])
    return _build(
        Result,
        fields,
        questions=lambda question: _build(
            QuestionResult, question, cases=lambda case: CaseResult(**case)
        ),
    )
