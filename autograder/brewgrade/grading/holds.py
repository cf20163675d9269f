"""Looks for a sign that lost marks are our fault. The score is then held for a person."""

import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from brewgrade.grading import libraries
from brewgrade.grading.session import Problem, Session
from brewgrade.kernel.notebook import NOT_RUN
from brewgrade.model import Assignment, Hold, QuestionResult

_PYTHON = "{}.{}".format(*sys.version_info)
_MISSING = re.compile(
    r"No module named '(\w+)'|Missing optional dependency '(\w+)|`Import (\w+)` fa"
)
_DISK_FULL = re.compile(r"No space left on device|Disk quota exceeded|not enough space on the disk")
_DENIED = re.compile(r"Operation not permitted|URLError|ConnectionError|gaierror")
_NEWER_SYNTAX = re.compile(r"\bf[\"'].*\{|^\s*(def|class) +\w+\[|^\s*type +\w+.*=")
# What libraries say of a name that they have dropped, and the names that they drop in silence.
_DROPPED = re.compile(r"(was|were|been) removed|was a deprecated alias|no longer supported")
_OTHER_VERSIONS = re.compile(
    r"'numpy\S*' has no attribute '(trapz|trapezoid|in1d|row_stack|product|cumproduct|alltrue"
    r"|sometrue|NAN|math|unstack|astype|concat)'"
    r"|'(DataFrame|Series)' object has no attribute '(append|iteritems|applymap|mad|ix|lookup)'"
    r"|'numpy.ndarray' object has no attribute '(ptp|itemset|tostring)'"
    r"|'scipy\S*' has no attribute '(simps|trapz|cumtrapz|binom_test|derivative)'"
    r"|unexpected keyword argument '(base_estimator|squared|multi_class|sparse|algorithm|method)'"
    r"|(attribute|import name) '(batched|sumprod|fma|binomialvariate|simps|derivative)'"
)


class DiskFull(Exception):
    """The grader's disk is full. No score is stored, so the next run tries again."""


def with_hold(
    assignment: Assignment,
    session: Session,
    problems: Mapping[int, Problem],
    result: QuestionResult,
    names: Iterable[str],
) -> QuestionResult:
    """The result, held if its lost marks may be our fault.

    `names` are what the question's test reads, and `problems` those of the whole notebook.
    """
    failures = [case for case in result.cases if not case.passed]
    if not failures:
        return result
    # Only the errors behind this answer count, so that one that is simply wrong is never held.
    errors = [(case.private_message, "") for case in failures if case.raised]
    if problems:
        errors += _errors_behind(session, problems, names)
    if any(_DISK_FULL.search(text) for text, _ in errors):
        raise DiskFull("The temporary folder's disk is full. Free some space, and grade again.")
    if errors:  # A download binds no name, and yet all that follows needs it.
        errors += [(each.text, "") for each in problems.values() if _DENIED.search(each.text)]
    signs = [hold for text, line in errors for hold in _signs(assignment, session, text, line)]
    signs += _in_text_cell(assignment, session, result.name)
    signs += _from_other_handout(assignment, session, result.name)
    if not assignment.execution.solution:  # Its full marks would show that no pin matters.
        signs += _unmet_pins(assignment, session)
    return replace(result, hold=signs[0]) if signs else result


def _errors_behind(
    session: Session, problems: Mapping[int, Problem], names: Iterable[str]
) -> Iterator[tuple[str, str]]:
    """Each error of a statement that these names depend on, with its line if it is invalid."""
    statements = session.outline.statements
    for position in session.outline.positions_behind(names):
        while position in problems and problems[position].text == NOT_RUN:
            position -= 1
        if problem := problems.get(position):
            yield problem.text, statements[position].line if problem.kind == "invalid" else ""


def _signs(
    assignment: Assignment, session: Session, error: str, invalid_line: str
) -> Iterator[Hold]:
    if missing := _MISSING.search(error):
        module = "".join(missing.groups(""))[:60]
        private = {path.name for path in assignment.execution.sandbox.private}
        if module not in private | libraries.ONLY_ELSEWHERE:
            # The student reads this, and an error's text could spell out a hidden input.
            words = re.findall(r"\w+", "\n".join(session.notebook.sources()))
            library = f"`{module}`" if module in words else "a library"
            yield Hold(
                f"missing-library:{module}",
                f"The code needs {library}, which the grader does not have.",
                f"Install {libraries.package_of(module)} beside brewgrade, and regrade.",
            )
    is_newer = _NEWER_SYNTAX.search(invalid_line) and sys.version_info < (3, 12)
    if is_newer and re.search("f-string|unterminated string|expected '\\('|invalid syntax$", error):
        yield Hold(
            "newer-python",
            f"The code may be right in a newer Python, but the grader's is {_PYTHON}.",
            "Regrade with Python 3.13.",
        )
    if _OTHER_VERSIONS.search(error) or _DROPPED.search(error):
        yield Hold(
            "other-version",
            "The code uses something that only another version of Python or of a library has.",
            "Regrade with the versions that the students had.",
        )
    if _DENIED.search(error) and not re.search(r"\bfork|os\.kill", error):
        yield Hold(
            "network",
            "The code needs the network or another program, which a confined notebook cannot have.",
            "Put the data among the assignment's files, or grade with --unconfined.",
        )
    if re.search(r"FileNotFoundError(?!: Test)", error):
        yield Hold(
            "missing-file",
            "The code reads a file that is neither the assignment's nor was handed in with it.",
            "If students were given that file, add it to the assignment and regrade.",
        )


def _in_text_cell(assignment: Assignment, session: Session, name: str) -> Iterator[Hold]:
    written = [s for s in session.outline.statements if name in s.binds and s.kind != "stub"]
    given = {line for cell in assignment.template for line in cell.source.split("\n")}
    if any(not given.issuperset(each.source.split("\n")) for each in written):
        return
    start = re.compile(rf"^ *((def|class) +{re.escape(name)}\b|{re.escape(name)} *=[^=])", re.M)
    prose = (cell.source for cell in session.notebook.work.cells if cell.kind == "markdown")
    if any(start.search(text) and not given.issuperset(text.split("\n")) for text in prose):
        yield Hold(
            "answer-in-text-cell",
            "The answer seems to be in a text cell, and only code cells are run.",
            "Change that cell's type to code and grade the notebook again, or adjust the score.",
        )


def _from_other_handout(assignment: Assignment, session: Session, name: str) -> Iterator[Hold]:
    """The notebook never mentions this question, and checks one that is no longer asked."""
    code = "\n".join(cell.source for cell in session.notebook.work.cells if cell.kind == "code")
    checked = set(re.findall(r"""^grader\.check\(["'](\w+)""", code, re.M))
    asked = {question.name for question in assignment.questions}
    asked |= {question.name for question in assignment.written}
    if checked - asked and not re.search(rf"\b{re.escape(name)}\b", code):
        yield Hold(
            "other-handout",
            "The notebook seems to come from a handout in which this question had another name.",
            "Give the question its former name again, build and regrade, or adjust the score.",
        )


def _unmet_pins(assignment: Assignment, session: Session) -> Iterator[Hold]:
    for pin, module, installed in libraries.unmet(assignment.execution.requirements):
        if any(
            module in libraries.imported_packages(source) for source in session.notebook.sources()
        ):
            yield Hold(
                f"pinned-version:{pin}",
                f"The assignment asks for {pin}, and the grader has {installed}.",
                f"Install {pin} beside brewgrade, and regrade.",
            )
