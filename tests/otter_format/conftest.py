import pytest

from brewgrade.grading import Job
from brewgrade.sandbox.launcher import start_sandbox
from tests.otter_format import cafe

QUICK = ["case_seconds=0.3", "statement_seconds=1"]


@pytest.fixture(scope="session")
def ok_zip(tmp_path_factory):
    return cafe.build(tmp_path_factory.mktemp("ok"))


@pytest.fixture(scope="session")
def exception_zip(tmp_path_factory):
    return cafe.build(tmp_path_factory.mktemp("exception"), ok_format=False)


@pytest.fixture(params=["ok_zip", "exception_zip"])
def either_zip(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def otter_sandbox(ok_zip):
    """The warm parent holds nothing of a zip's, so one serves them all."""
    with start_sandbox(cafe.grader_of(ok_zip, QUICK).spec) as sandbox:
        yield sandbox


@pytest.fixture
def grade(otter_sandbox, ok_zip):
    def run(work, archive=ok_zip):
        return cafe.grader_of(archive).grade(otter_sandbox, Job("cafe", work))

    return run
