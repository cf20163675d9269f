from tests.cli.term import grader  # noqa: F401
