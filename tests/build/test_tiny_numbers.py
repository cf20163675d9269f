import pytest

from brewgrade.errors import UserError
from tests.build.lessons import built, code, exercise, text

START = [text("# Charges"), code("import numpy as np\nimport pandas as pd\ne = 1.602e-19")]


@pytest.mark.parametrize(
    "answer",
    [
        "charge = 2 * e",
        "charges = e * np.arange(3)",
        "ions = pd.DataFrame({'mass': [23.0, 40.1], 'charge': [e, 2 * e]})",
        "def charge(n):\n    return n * e\n\ncharge(0)\ncharge(2)",
    ],
)
def test_a_tiny_answer_needs_a_tolerance(tmp_path, answer):
    with pytest.raises(UserError, match="add the line `# tolerance"):
        built(tmp_path / "without", [*START, exercise(answer)])
    built(tmp_path / "with", [*START, exercise(f"# tolerance: 0.01%\n{answer}")])


def test_noise_among_ordinary_numbers_needs_none(tmp_path):
    course = built(tmp_path, [*START, exercise("sines = np.sin(np.pi * np.array([0.5, 1]))")])
    assert [question.name for question in course.assignment("hw").questions] == ["sines"]


def test_an_example_that_lacks_its_generator_is_told_how_to_make_one(tmp_path):
    answer = "def twice(n):\n    return 2 * n\n\ntwice(rng.integers(9))"
    with pytest.raises(UserError, match="default_rng"):
        built(tmp_path, [*START, exercise(answer)])
