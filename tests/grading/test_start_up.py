"""What the grader does without, and what it keeps apart, when it starts."""

import subprocess
import sys
from dataclasses import replace

from brewgrade.formats.native import read_assignment
from brewgrade.grading import Grader, Job
from brewgrade.grading.pool import prepared_sandbox
from tests.kit import COURSE, DESCENT, FULL, scores, work

LIGHT_THEN_WHOLE = """
import sys
from brewgrade.grading.light_otter import light_otter
with light_otter():
    from otter.test_files import test_case
assert not {"nbformat", "IPython", "otter"} & set(sys.modules)
with light_otter():
    from otter.test_files import OKTestFile
import otter
assert otter.Notebook and otter.test_files.test_case is test_case
"""


def test_tests_load_without_the_rest_of_otter_which_still_works():
    subprocess.run([sys.executable, "-c", LIGHT_THEN_WHOLE], check=True)


def test_each_assignment_keeps_its_own_time_limits():
    def allowing(name, seconds):
        each = read_assignment(COURSE, DESCENT)
        spec = each.execution.sandbox
        spec = replace(spec, limits=replace(spec.limits, statement_seconds=seconds))
        return replace(each, name=name, execution=replace(each.execution, sandbox=spec))

    grader = Grader([allowing("brief", 0.2), allowing("long", 30)])
    slow = work(after="import time\ntime.sleep(0.6)")
    with prepared_sandbox(grader, []) as sandbox:
        brief, long = (grader.grade(sandbox, Job(name, slow)) for name in ("brief", "long"))
    assert "0.2 s" in brief.all_notes[0]
    assert (scores(long), long.all_notes) == (FULL, ())
