"""What `brewgrade grade` and `brewgrade regrade` do, from the files to the reports."""

from brewgrade.workflow.grade import Download, grade
from brewgrade.workflow.regrade import regrade
from brewgrade.workflow.runs import Options, RunSummary

__all__ = ["Download", "Options", "RunSummary", "grade", "regrade"]
