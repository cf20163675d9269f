from tests.gradebook.synthetic import book, out  # noqa: F401
