import json
import socket
import ssl
import time
from dataclasses import replace
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import HTTPSHandler, ProxyHandler, build_opener
from uuid import uuid4

import pytest
import trustme

from brewgrade.gradebook import Gradebook, marks
from brewgrade.marking.app import create_app
from brewgrade.marking.links import Links
from brewgrade.marking.report_writer import ReportWriter
from brewgrade.model import Cell, Picture, Result, RubricItem, Status, Student, Work
from tests import kit
from tests.gradebook.synthetic import SPLITS, WHY, grades, mark, put, run
from tests.marking.serving import serve

SHARE, FORMULA = WHY.rubric
ABOUT = {"assignment": "splits", "question": "why"}


class Tab:
    """Does what the page's script does."""

    def __init__(self, client, token, about=ABOUT):
        self.about = about
        self.client, self.root, self.id = client, f"/{token}/", uuid4().hex

    def post(self, name, **message):
        return self.client.post(f"{self.root}api/{name}", json=self.about | message)

    def get(self, name, **query):
        return self.client.get(f"{self.root}api/{name}", query_string=self.about | query).json

    def sync(self, **message):
        return self.post("sync", tab=self.id, **message).json

    def open(self):
        """The first answer that it is dealt, and a save for that."""
        answer = self.sync()["answers"][0]
        return answer, self.about | {
            **{name: answer[name] for name in ("alias", "fingerprint")},
            "replaces": answer["version"],
            "visit": uuid4().hex,
            "revision": 1,
            "ticks": {SHARE.text: True, FORMULA.text: False},
            "decided": True,
            "partPoints": 0,
            "comment": "",
        }

    def save(self, save, **changes):
        """Why it was refused, or None."""
        [refusal] = self.sync(saves=[save | changes])["refusals"]
        return refusal and refusal["reason"]

    def edit(self, *items):
        seen = [[item["text"], item["points"]] for item in self.sync()["question"]["rubric"]]
        items = [dict(zip(("was", "text", "points"), item, strict=True)) for item in items]
        return self.post("rubric", seen=seen, items=items)


@pytest.fixture
def tab(book, out):
    """Opens a tab of the named marker's."""
    links = Links(out)
    with Gradebook.open(out) as own:
        client = create_app(own, out, links, ReportWriter(out)).test_client()

        def tab(name="Ann"):
            links.add(name)
            return Tab(client, links.read().tokens[name])

        yield tab


def test_without_a_valid_link_nothing_is_read_or_changed(book, out, tab):
    put(book, "ada")
    ann, ben = tab("Ann"), tab("Ben")
    _, save = ann.open()
    assert "no longer works" in run("mark", "--out", out, "--withdraw", "ann").output
    rules = ann.client.application.url_map.iter_rules()
    paths = [(rule.rule.split("/", 2)[2], rule.methods) for rule in rules]
    paths += [("mark.js", ["GET"]), ("results/index.html", ["GET"])]
    for root in (ann.root, "/", "/wrong/", "/tökén/", ben.root[:-2] + "/", f"/x{ben.root}"):
        for path, methods in paths:
            for method in methods:
                sent = ABOUT | {"tab": "t", "saves": [save]}
                assert ann.client.open(root + path, method=method, json=sent).status_code == 403
    assert book.marks("splits", "why") == []
    assert ben.save(save) is None


def test_a_link_serves_the_results_and_no_other_file(book, out, tab, monkeypatch):
    monkeypatch.setattr("mimetypes.guess_type", lambda *_: ("text/plain", None))  # As on Windows.
    put(book, "ada")
    ann = tab()
    ann.save(ann.open()[1])
    for folder in (out, out.parent):
        (folder / "other.html").write_text("<script></script>", encoding="utf-8")
    (out.parent / "other.csv").write_text("a,b", encoding="utf-8")

    def get(path):
        return ann.client.get(ann.root + path, buffered=True)

    assert get("mark.js").mimetype == "text/javascript"
    assert "9.5" in get("results/splits/grades.csv").text
    assert "Mark answers" in get("results/index.html").text
    assert "default-src 'none'" in get("results/index.html").headers["Content-Security-Policy"]
    for name in ("gradebook.sqlite", ".marking-links.json", "other.html", "../other.csv"):
        assert get(f"results/{name}").status_code == 404


def test_names_are_hidden_until_asked_for_and_blanks_are_not_dealt(book, tab):
    put(book, Student("ada-key", "Ada Sample"), why=None, source="ada-file.ipynb")
    put(book, "blank", why="")
    put(book, "broken", status=Status.UNREADABLE, why=None)
    ann = tab()
    reply = ann.sync()
    assert (len(reply["hand"]), reply["question"]["blanks"]) == (1, 1)
    assert "ada-" not in str(reply) and "Ada" not in str(reply)
    aliases = {each["name"]: each["alias"] for each in ann.get("names")}
    assert (aliases["ada-key (Ada Sample)"], aliases["broken"]) == (reply["hand"][0], None)


def test_the_figures_that_grading_drew_are_shown(book, tab):
    put(book, "ada")
    figures = {"why": (Picture("", "image/png", "AAAA"),)}
    book.put_result("splits", "ada", Result(Status.GRADED, figures=figures), ())
    assert "data:image/png;base64,AAAA" in tab().open()[0]["figures"]


def test_answers_with_large_pictures_are_sent_a_few_at_a_time(book, tab):
    for key in "abc":
        put(book, key, why=f"![](data:image/png;base64,{key * 600_000})")
    ann = tab()
    first = ann.sync()
    rendered = {each["alias"]: each["fingerprint"] for each in first["answers"]}
    second = ann.sync(holding=first["hand"], rendered=rendered)
    assert (len(first["hand"]), len(second["hand"])) == (2, 3)
    assert ["html" in each for each in second["answers"]] == [False, False, True]


def test_a_figure_is_marked_again_when_the_code_behind_it_changes(book):
    book.put_assignment(replace(SPLITS, written=(replace(WHY, kind="figure"),)))
    put(book, "ada", why="`plot(losses)`")
    mark(book, "ada", True, True)
    assert grades(book)["ada"].scores["why"] == 2
    put(book, "ada", why="`plot(losses)`", work=Work((Cell("code", "losses = []"),)))
    assert grades(book)["ada"].scores["why"] is None


@pytest.mark.slow
def test_a_mark_survives_a_regrade_but_not_a_new_pasted_picture(tmp_path):
    assignment, out = kit.COURSE.assignment(kit.DESCENT), tmp_path / "graded"
    question = assignment.written[0]
    about = {"assignment": kit.DESCENT, "question": question.name}

    def hand_in_and_grade(picture):
        path = tmp_path / "class/ada.ipynb"
        kit.save(path, kit.work())
        notebook = json.loads(path.read_text(encoding="utf-8"))
        [cell] = [cell for cell in notebook["cells"] if question.heading in "".join(cell["source"])]
        cell["source"] = f"{question.heading}\n\nSee ![](attachment:image.png)"
        cell["attachments"] = {"image.png": {"image/png": picture}}
        path.write_text(json.dumps(notebook), encoding="utf-8")
        kit.brewgrade("grade", path.parent, "--out", out, "--jobs", 1)
        return kit.grades(out)["ada"][f"written:{question.name}"]

    assert hand_in_and_grade("AAAA") == ""
    with Gradebook.open(out) as book:
        links = Links(out)
        ann = Tab(
            create_app(book, out, links, ReportWriter(out)).test_client(), links.owner_token, about
        )
        answer, save = ann.open()
        assert "base64,AAAA" in answer["html"]
        assert "base64,AAAA" in ann.get("notebook", alias=answer["alias"])["html"]
        ann.save(save, ticks={item.text: False for item in question.rubric}, partPoints=0.5)
    assert [hand_in_and_grade(picture) for picture in ("AAAA", "BBBB")] == ["0.5", ""]


def test_a_group_is_marked_once(book, tab):
    for key in ("ada", "bo"):
        put(book, key, group="pair")
    ann = tab()
    _, save = ann.open()
    assert [ann.save(save), ann.save(save, revision=2, partPoints=0.25)] == [None, None]
    assert [grade.final for grade in grades(book).values()] == [9.75, 9.75]
    assert len(book.marks("splits", "why")) == 2


def test_saves_that_come_twice_late_or_from_two_markers(book, tab):
    put(book, "ada")
    ann, ben = tab("Ann"), tab("Ben")
    _, save = ann.open()
    for revision in (1, 3, 3, 2, 1):
        assert ann.save(save, revision=revision, comment=f"No. {revision}") is None
    assert "Ann has marked" in ben.save(save, visit="b")
    assert "Ann has marked" in ben.save(save, visit="b", replaces=f"{save['visit']}.2")
    assert ben.save(save, visit="b", replaces=f"{save['visit']}.3") is None
    assert "Ben has marked" in ann.save(save, revision=4)
    history = [(each.made_by, each.comment) for each in book.marks("splits", "why")]
    assert history == [("Ann", "No. 3"), ("Ben", "")]


def test_an_answer_passes_on_only_when_its_page_has_let_it_go(book, tab, monkeypatch):
    for key in "abc":
        put(book, key)
    ann, ben, cat = tab("Ann"), tab("Ben"), tab("Cat")
    first, *rest = ann.sync()["hand"]
    assert ben.sync()["hand"] == []
    assert ann.sync(viewing=first, holding=rest)["hand"] == []
    assert ben.sync()["hand"] == []
    ann.sync(viewing=first)
    assert ben.sync()["hand"] + cat.sync()["hand"] == rest
    monkeypatch.setattr(marks, "HAND_SECONDS", -1)
    assert ben.sync()["hand"] == [first, *rest]


def test_a_request_that_arrives_after_a_later_one_gives_no_answer_away(book, tab):
    for key in "ab":
        put(book, key)
    ann, ben = tab("Ann"), tab("Ben")
    first, second = ann.sync(number=1)["hand"]
    ann.sync(number=3, viewing=first, holding=[second])
    ann.sync(number=2, viewing=first, resting=True)
    assert ben.sync()["hand"] == []


def test_a_restart_keeps_the_answers_of_pages_that_can_come_back(book, out, tab, monkeypatch):
    def start():
        links = Links(out)
        return Tab(create_app(book, out, links, ReportWriter(out)).test_client(), links.owner_token)

    put(book, "ada")
    assert start().sync()["hand"]
    owner, ann = start(), tab()
    assert owner.sync()["hand"]
    owner.client.post(f"{owner.root}api/leave?tab={owner.id}")
    owner.sync()
    assert ann.sync()["hand"]
    monkeypatch.setattr(marks, "time", SimpleNamespace(time=lambda: time.time() + 3600))
    assert start().sync()["hand"] == []


def test_a_mark_for_what_has_since_changed_is_refused(book, out, tab):
    put(book, "ada")
    ann = tab()
    _, save = ann.open()
    put(book, "ada", why="Resubmitted meanwhile.")
    assert "another answer" in ann.save(save)
    _, save = ann.open()
    run("adjust", "--out", out, "--student=ada", "--question=why", "--score=1", "--reason=Oral")
    assert "set by hand" in ann.save(save)
    assert "removed" in ann.save(save, assignment="gone")
    assert book.marks("splits", "why") == []


@pytest.mark.parametrize("changes", [{"ticks": [True]}, {"partPoints": "1"}, {"visit": ""}])
def test_a_malformed_mark_is_refused(book, tab, changes):
    put(book, "ada")
    ann = tab()
    assert ann.post("sync", tab="t", saves=[ann.open()[1] | changes]).status_code == 400
    assert book.marks("splits", "why") == []


@pytest.mark.parametrize(("part_points", "score"), [(0.25, 1.75), (2, 2), (-2, 0)])
def test_a_score_stays_between_zero_and_the_questions_points(book, tab, part_points, score):
    put(book, "ada")
    ann = tab()
    ann.save(ann.open()[1], partPoints=part_points)
    assert grades(book)["ada"].scores["why"] == score


NAMES, TYPO = RubricItem("Names the class", 1), RubricItem("A typo", -0.25)


@pytest.mark.parametrize(
    ("authored", "in_force", "score"),
    [
        ((SHARE, FORMULA), (NAMES, FORMULA, TYPO), 1),
        (
            (FORMULA, replace(SHARE, points=1.25)),
            (FORMULA, replace(NAMES, points=1.25), TYPO),
            1.25,
        ),
        ((NAMES, FORMULA, TYPO), (NAMES, FORMULA, TYPO), 1),
        (
            (replace(SHARE, text="Says that one share is one"),),
            (RubricItem("Says that one share is one", 1), TYPO),
            1,
        ),
        (
            (SHARE, FORMULA, RubricItem("New", 1)),
            (NAMES, FORMULA, RubricItem("New", 1), TYPO),
            1,
        ),
    ],
    ids=["regraded", "new points", "copied into the course", "reworded and cut", "added to"],
)
def test_edits_by_markers_and_by_the_author_are_both_kept(book, tab, authored, in_force, score):
    put(book, "ada")
    mark(book, "ada", True, False)
    ann, formula = tab(), (FORMULA.text, FORMULA.text, 0.5)
    ann.edit((SHARE.text, "Names it", 1.5), formula)
    ann.edit(("Names it", NAMES.text, 1), formula, ("", TYPO.text, -0.25))
    book.put_assignment(replace(SPLITS, written=(replace(WHY, rubric=authored),)))
    answer = grades(book)["ada"].answers["why"]
    assert tuple(RubricItem(item.text, item.points) for item in answer.rubric) == in_force
    assert (answer.score, answer.to_review) == (score, True)


def test_a_rubric_edit_that_would_lose_something_is_refused(book, tab):
    put(book, "ada")
    mark(book, "ada", True, False)
    ann, share, formula = tab(), (SHARE.text, SHARE.text, 1.5), (FORMULA.text, FORMULA.text, 0.5)
    assert "is ticked" in ann.edit(formula).text
    assert "wording" in ann.edit((SHARE.text, FORMULA.text, 1), (FORMULA.text, "B", 1)).text
    assert "at most 2" in ann.edit(share, ("", "Huge", -3)).text
    assert "changed elsewhere" in ann.post("rubric", seen=[], items=[]).text
    assert ann.edit(share).status_code == 200
    book.put_assignment(SPLITS)
    assert len(grades(book)["ada"].answers["why"].rubric) == 1


def test_a_changed_score_needs_a_comment_and_the_score_that_it_replaces(book, tab):
    put(book, "ada", gini=1)
    change = {"question": "gini", "student": "ada", "seen": "1", "score": 3, "comment": "Fair."}
    assert "comment" in tab().post("scores", **change | {"comment": " "}).text
    assert tab().post("scores", **change).status_code == 200
    assert "become 3" in tab("Ben").post("scores", **change | {"score": 2}).text
    assert [(each.made_by, each.score) for each in book.adjustments("splits")] == [("Ann", 3)]
    tab().post("scores", **change | {"seen": "3", "score": None})
    assert grades(book)["ada"].scores["gini"] == 1


def test_tls_is_served_while_another_connection_stays_silent(book, out, tmp_path):
    authority, certificate = trustme.CA(), tmp_path / "server.pem"
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(certificate)
    trusting = ssl.create_default_context()
    authority.configure_trust(trusting)
    browser = build_opener(ProxyHandler({}), HTTPSHandler(context=trusting))
    with serve(out, "Ann", certificate=certificate) as links:
        assert links["Ann"].startswith("https://")
        with socket.create_connection(("127.0.0.1", urlsplit(links["Ann"]).port)):
            assert b"Marking" in browser.open(links["Ann"], timeout=8).read()
        with pytest.raises(OSError):
            browser.open(links["Ann"].replace("https", "http"), timeout=8)
        run("mark", "--out", out, "--withdraw", "Ann")
        with pytest.raises(HTTPError, match="403"):
            browser.open(links["Ann"], timeout=8)


def test_the_command_explains_why_it_cannot_start(book, out, tmp_path):
    def refusal(*options):
        return run("mark", "--out", out, "--no-browser", *options).stderr

    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "not free" in refusal("--port", taken.getsockname()[1])
    (tmp_path / "notes.pem").write_text("Not a certificate.", encoding="utf-8")
    assert "PEM certificate" in refusal("--certificate", tmp_path / "notes.pem")
    assert "Nobody" in refusal("--withdraw", "Nobody")
    assert "holds no gradebook" in run("mark", "--out", out / "elsewhere").stderr
    book.put_assignment(replace(SPLITS, written=()))
    assert "Nothing to mark" in run("mark", "--out", out).output
    assert "needs --certificate" in refusal("--host", "0.0.0.0")
