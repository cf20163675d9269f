"""Each format of the gradebook, as a step from the one before. To change it, append a step."""

import json
from typing import Any

from brewgrade.digests import digest_of_all
from brewgrade.gradebook.blobs import put_record
from brewgrade.gradebook.database import Database
from brewgrade.model import Work

_FORMAT_1 = """
    CREATE TABLE assignments (name TEXT PRIMARY KEY, record TEXT NOT NULL);
    CREATE TABLE entries (
        assignment, student, status, outcome, submission, basis, graded_at, result);
    CREATE TABLE replaced_entries AS SELECT * FROM entries;
    CREATE TABLE files (download TEXT, record TEXT);
    CREATE TABLE roster (text TEXT);
    CREATE TABLE aliases (alias TEXT PRIMARY KEY, student TEXT);
    -- What people decide is only ever appended. The latest row counts.
    CREATE TABLE marks (id INTEGER PRIMARY KEY, assignment, question, student, record);
    CREATE INDEX marks_by_answer ON marks (assignment, question, student);
    CREATE TABLE adjustments (id INTEGER PRIMARY KEY, assignment, record);
    CREATE TABLE policies (id INTEGER PRIMARY KEY, record, made_at DEFAULT CURRENT_TIMESTAMP)
"""
_FORMAT_2 = """
    ALTER TABLE entries RENAME TO old_entries;
    ALTER TABLE replaced_entries RENAME TO old_replaced_entries;
    -- `result`, and the `work` in a summary, are digests of blobs.
    CREATE TABLE entries (
        assignment TEXT, student TEXT, summary TEXT, changed_at TEXT DEFAULT CURRENT_TIMESTAMP,
        result TEXT, PRIMARY KEY (assignment, student));
    CREATE TABLE replaced_entries AS SELECT * FROM entries;
    CREATE TABLE blobs (digest TEXT PRIMARY KEY, data BLOB NOT NULL);
    CREATE TABLE students (key TEXT PRIMARY KEY, record TEXT, aliases TEXT DEFAULT '[]');
    CREATE INDEX history_by_student ON replaced_entries (assignment, student);
    ALTER TABLE assignments ADD COLUMN tests TEXT DEFAULT '';
    ALTER TABLE assignments ADD COLUMN questions TEXT;
    ALTER TABLE assignments ADD COLUMN is_named DEFAULT TRUE;
    ALTER TABLE roster ADD COLUMN file_name TEXT DEFAULT '';
    CREATE TABLE events (id INTEGER PRIMARY KEY, assignment, record);
    CREATE TABLE rubrics (id INTEGER PRIMARY KEY, assignment, question, record);
    CREATE TABLE hands (tab TEXT PRIMARY KEY, assignment, question, seen_at, record);
    -- A removal leaves empty the columns that it does not need.
    CREATE TABLE removals (assignment TEXT, question TEXT, student TEXT);
    CREATE VIEW counted_entries AS SELECT * FROM entries WHERE NOT EXISTS (
        SELECT 1 FROM removals WHERE question = ''
        AND assignment IN ('', entries.assignment) AND student IN ('', entries.student))
"""


def _to_format_1(database: Database) -> None:
    for statement in _FORMAT_1.split(";"):  # `executescript` would end the transaction.
        database.run(statement)


def _to_format_2(database: Database) -> None:
    for statement in _FORMAT_2.split(";"):
        database.run(statement)
    points = {}
    for name, record in database.run("SELECT name, record FROM assignments"):
        assignment = json.loads(record)
        for cell in assignment["template"]:
            cell |= {"skipped": cell.pop("otter_ignore"), "checks": cell.pop("otter_checks")}
        assignment["has_template"] = bool(assignment["template"])
        points[name] = {each["name"]: each["points"] for each in assignment["questions"]}
        changes = (json.dumps(assignment), json.dumps(list(points[name])), name)
        database.run("UPDATE assignments SET record = ?, questions = ? WHERE name = ?", *changes)
    for table in ("entries", "replaced_entries"):
        rows = database.run(f"SELECT * FROM old_{table} ORDER BY rowid")
        for name, key, status, outcome, submission, basis, graded_at, result in rows:
            old = (json.loads(each or "{}") for each in (submission, outcome, basis))
            summary = json.dumps(_summary(points.get(name, {}), status, *old))
            row = (name, key, summary, graded_at, put_record(database, result or "{}"))
            database.run(f"INSERT INTO {table} VALUES (?, ?, ?, ?, ?)", *row)

    students = database.run("SELECT student, submission FROM old_entries ORDER BY rowid")
    for key, submission in students:
        former = database.run("SELECT alias FROM aliases WHERE student = ?", key)
        record = json.dumps(json.loads(submission)["student"])
        aliases = json.dumps([alias for (alias,) in former])
        database.run("REPLACE INTO students VALUES (?, ?, ?)", key, record, aliases)
    for table in ("old_entries", "old_replaced_entries", "aliases"):
        database.run(f"DROP TABLE {table}")


def _summary(
    points: dict[str, float],
    status: str | None,
    submission: dict[str, Any],
    outcome: dict[str, Any],
    basis: dict[str, str],
) -> dict[str, object]:
    """Format 1 held a score current until its question's points changed. Such a basis is empty."""
    scores, out_of = outcome.get("scores", {}), outcome.get("points", {})
    current = [
        name
        for name, most in points.items()
        if status != "graded" or (name in scores and abs(out_of.get(name, most) - most) < 1e-6)
    ]
    return {
        "submission": submission,
        "status": status or "out_of_date",  # An upload that was passed over had none.
        "reason": outcome.get("reason", ""),
        "version": basis.get("submission", ""),
        "scores": scores,
        "bases": dict.fromkeys(current, ""),
    }


def format_1_version(work: Work) -> str:
    """The digest by which format 1 knew a notebook. Marks made then are tied to it."""
    cell = "Cell(kind='code', source={!r}, otter_ignore={!r}, otter_checks={!r})"
    cells = (cell.format(c.source, c.skipped, c.checks) * (c.kind == "code") for c in work.cells)
    parts = [text.encode() for text in (*cells, ascii((work.is_script, work.claims_to_be)))]
    for name in sorted(work.files):
        parts += [name.encode(errors="replace"), work.files[name]]
    return digest_of_all(parts)


MIGRATIONS = (_to_format_1, _to_format_2)
