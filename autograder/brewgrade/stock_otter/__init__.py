"""Grades an assignment that was built with stock Otter, from its autograder zip.

Such tests need the notebook's live names, so they run in the confined child, beside its code.
`kernel`, `cases` and `stand_ins` run there, and the other modules on the trusted side.
"""

from brewgrade.stock_otter.grader import OtterGrader

__all__ = ["OtterGrader"]
