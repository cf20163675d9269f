"""What each status is called, and what a student and an instructor should do about it."""

from dataclasses import dataclass

from brewgrade.model import Status

ASK = "Ask your instructor whether you may hand in again."


@dataclass(frozen=True)
class Advice:
    title: str
    for_student: str
    for_instructor: str
    # Shown to the student in place of a reason that may quote a hidden test or another's file.
    safe_reason: str = ""


ADVICE = {
    Status.ERROR: Advice(
        "The grader failed",
        "You need do nothing. Your instructor's report lists it.",
        "Run `brewgrade regrade`. If it fails again, set the score with `brewgrade adjust`.",
        "The grader failed on this work. That is not your fault, and it is not a zero.",
    ),
    Status.OUT_OF_DATE: Advice(
        "Out of date",
        "You need do nothing. This is not a zero.",
        "Run `brewgrade regrade`.",
        "The assignment has changed since this was graded. It awaits a regrade.",
    ),
    Status.UNREADABLE: Advice(
        "Unreadable",
        "Open your own copy in Jupyter. If it opens, save it afresh as an `.ipynb` file. If not, "
        f"look for an earlier copy in the `.ipynb_checkpoints` folder beside it. {ASK}",
        "Ask for the notebook again, and grade the new file.",
    ),
    Status.AMBIGUOUS: Advice(
        "Unclear which file counts",
        "Tell your instructor the name of the file that you want graded.",
        "Grade the file that counts by itself, with `brewgrade grade FILE --replace`.",
        "More than one file could be yours. Your instructor will settle which.",
    ),
    Status.REFUSED: Advice(
        "Refused",
        "Clear the notebook's outputs and save it. Hand in only that file and any module that "
        f"you wrote, with no data or links. {ASK}",
        "Ask for the notebook alone, with its outputs cleared, and grade the new file.",
    ),
    Status.TIMED_OUT: Advice(
        "Timed out",
        "Restart the kernel and run all cells, to see which are slow or never end. Look for a "
        f"loop that cannot finish, and remove long experiments and calls to `input()`. {ASK}",
        "Ask for a quicker notebook, or set the score with `brewgrade adjust`.",
    ),
    Status.CRASHED: Advice(
        "Python crashed",
        "Restart the kernel and run all cells, to see where it dies. The usual causes are a huge "
        f"array, recursion that never ends, and a call to `exit()`. {ASK}",
        "Ask for a notebook that runs, or set the score with `brewgrade adjust`.",
    ),
    Status.UNTOUCHED: Advice(
        "Untouched template",
        "If you did the work, you probably handed in the wrong copy, or had not saved it. Find "
        f"the copy with your answers, save it, and open it again to be sure. {ASK}",
        "Ask whether they handed in the wrong copy. The policy's `zero_for` can count it as zero.",
    ),
    Status.MISSING: Advice(
        "Nothing handed in",
        "If you did hand something in, tell your instructor when, and under what name.",
        "Ask them. The policy can excuse them, or its `zero_for` can count this as zero.",
    ),
}
