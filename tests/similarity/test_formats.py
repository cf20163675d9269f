"""Leads in courses of other formats, from the notebooks to the table."""

import pytest

from tests.gradebook.synthetic import read_table
from tests.kit import brewgrade
from tests.nbgrader_courses import tearoom
from tests.otter_format import cafe

OWN = """
def {0}(cups):
    left, {1} = abs(int(cups)), []
    while left > 0 and len({1}) < 10**4:
        {1}.append(min(left, 4) / max(cups, 1))
        left -= round({1}[-1] * cups)
    return sum(1 for share in {1} if share > 1e-9)
"""
ANSWERS = {
    "ada": OWN.format("pots", "shares"),
    "bo": OWN.format("pots", "filled"),
    **{f"s{n}": f"def pots(cups):\n    return (cups + {n}) // 4" for n in range(4)},
}


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["otter", "nbgrader"])
def test_a_renamed_copy_is_the_only_lead(tmp_path, kind):
    folder, out = tmp_path / "class", tmp_path / "out"
    if kind == "otter":
        source = cafe.build(tmp_path)
        for key, code in ANSWERS.items():
            cafe.hand_in(source, folder / key / "cafe.ipynb", q1=code)
    else:
        source = tearoom.write_source(tmp_path, {"pots": tearoom.POTS})
        for key, code in ANSWERS.items():
            tearoom.save(folder / key / "pots.ipynb", tearoom.answered(tearoom.POTS, pots=code))
    brewgrade("grade", folder, f"--{kind}", source, "--out", out, "--jobs", "1")
    assert "1 lead among 6" in brewgrade("similar", "--out", out)
    assert read_table(next(out.glob("*/similar.csv")))["ada"]["other"] == "bo"
