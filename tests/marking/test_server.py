import socket
from dataclasses import replace

import pytest

from brewgrade.marking.server import create_app
from brewgrade.model import RubricItem, Status, Student
from tests.gradebook.synthetic import SPLITS, WHY, grades, put, run


class Marker:
    """Does what the page's script does."""

    def __init__(self, book, out):
        self.client = create_app(book, out, "TOKEN").test_client()
        [self.question] = self.client.get("/TOKEN/questions").json
        self.query = f"?assignment=splits&question=why&alias={self.question['aliases'][0]}"
        self.answer = self.client.get(f"/TOKEN/answer{self.query}").json

    def save(self, prefix="/TOKEN", **changes):
        rubric = [item["text"] for item in self.question["rubric"]]
        verdict = {"fingerprint": self.answer["fingerprint"], "rubric": rubric, "comment": ""}
        verdict |= {"ticks": [True, False], "decided": True} | changes
        return self.client.put(f"{prefix}/answer{self.query}", json=verdict)


@pytest.mark.parametrize("prefix", ["", "/WRONG", "/TOKE", "/TOKENS", "/tökén", "/x/TOKEN"])
def test_without_the_token_nothing_is_read_or_changed(book, out, prefix):
    put(book, "ada")
    marker = Marker(book, out)
    assert marker.save(prefix).status_code == 403
    assert marker.client.post(f"{prefix}/reports").status_code == 403
    for path in ("/", "/questions", f"/answer{marker.query}", f"/owner{marker.query}"):
        assert marker.client.get(prefix + path).status_code == 403
    assert book.marks("splits", "why") == []
    assert marker.save().json == {"score": "1.5"}


def test_names_are_hidden_until_asked_for_and_blanks_are_not_queued(book, out):
    put(book, Student("ada-key", "Ada Sample"), why=None, source="ada-file.ipynb")
    put(book, "blank", why="")
    put(book, "broken", status=Status.UNREADABLE, why=None)
    marker = Marker(book, out)
    assert (len(marker.question["pending"]), marker.question["blanks"]) == (1, 1)
    assert marker.answer["html"] is None
    assert "ada-" not in str([marker.question, marker.answer])
    assert "Ada" not in str([marker.question, marker.answer])
    owner = marker.client.get(f"/TOKEN/owner{marker.query}").json
    assert owner == {"student": "Ada Sample", "file": "ada-file.ipynb"}


def test_a_group_is_marked_once(book, out):
    for key in ("ada", "bo"):
        put(book, key, group="pair")
    marker = Marker(book, out)
    marker.save()
    assert len(marker.question["aliases"]) == 1
    assert [grade.final for grade in grades(book).values()] == [9.5, 9.5]


def test_a_comment_alone_is_kept_and_decides_nothing(book, out):
    put(book, "ada")
    Marker(book, out).save(ticks=[False, False], decided=False, comment="Ask a colleague.")
    marker = Marker(book, out)
    assert marker.question["comments"] == [marker.answer["comment"]] == ["Ask a colleague."]
    assert grades(book)["ada"].final is None


def test_a_mark_for_what_a_regrade_has_since_changed_is_refused(book, out):
    put(book, "ada")
    marker = Marker(book, out)
    put(book, "ada", why="Resubmitted meanwhile.")
    assert "Reload" in marker.save().json["error"]
    marker = Marker(book, out)
    book.put_assignment(replace(SPLITS, written=(replace(WHY, rubric=(RubricItem("New", 2),)),)))
    assert marker.save().status_code == 409
    assert book.marks("splits", "why") == []


@pytest.mark.parametrize("changes", [{"ticks": [True]}, {"ticks": "yes"}, {"comment": None}])
def test_a_malformed_mark_is_refused(book, out, changes):
    put(book, "ada")
    assert Marker(book, out).save(**changes).json["error"]
    assert book.marks("splits", "why") == []


def test_the_command_explains_why_it_cannot_start(book, out):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "not free" in run("mark", "--out", out, "--port", taken.getsockname()[1]).stderr
    assert "holds no gradebook" in run("mark", "--out", out / "elsewhere").stderr
    book.put_assignment(replace(SPLITS, written=()))
    assert "Nothing to mark" in run("mark", "--out", out).output
