"""The addresses that the pages use. Each starts with a marker's token, or is refused."""

from collections.abc import Callable
from pathlib import Path
from threading import Lock
from typing import TypeVar

import flask
from flask.typing import ResponseReturnValue
from pydantic import ValidationError
from werkzeug.security import safe_join

from brewgrade.digests import digest
from brewgrade.errors import UserError
from brewgrade.gradebook import Gradebook
from brewgrade.marking.links import Links
from brewgrade.marking.messages import PageMessage, RubricChange, ScoreChange, Sync
from brewgrade.marking.report_writer import ReportWriter
from brewgrade.marking.service import MarkingService
from brewgrade.reports.output_files import GENERATOR_TAG
from brewgrade.reports.pages import TEMPLATES, content_policy

STATIC = Path(__file__).parent / "static"
# Spelled out, since Windows' registry may call a script text/plain, and then it would not run.
MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
HEADERS = {
    # Should markup ever get past the renderer, it can still run nothing and fetch nothing.
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",  # A link in an answer must not carry the token away.
    "X-Content-Type-Options": "nosniff",
    "X-DNS-Prefetch-Control": "off",
    "Cache-Control": "no-store",
}
NO_LINK = "This link is not valid. Use the whole of the latest one that `brewgrade mark` printed."

BACK_TO_MARKING = (
    '<nav aria-label="Marking" style="padding: .5rem 1rem 0; text-align: right">'
    '<a href="/{0}/">Mark answers</a> · <a href="/{0}/scores.html">Change a score</a></nav>'
)
Message = TypeVar("Message", bound=PageMessage)


def create_app(book: Gradebook, out: Path, links: Links, writer: ReportWriter) -> flask.Flask:
    app = flask.Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = 2**22
    book.resume_hands(but_for=links.owner)  # The owner's link is new, so their old pages are dead.

    @app.before_request
    def check_link() -> ResponseReturnValue | None:
        flask.g.token = flask.request.path.split("/")[1]
        flask.g.marker = links.marker_of(flask.g.token)
        if flask.g.marker is None:
            return flask.Response(NO_LINK, 403, mimetype="text/plain")
        return None

    @app.after_request
    def add_headers(response: flask.Response) -> flask.Response:
        for name, value in HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    @app.errorhandler(UserError)
    def explain(error: UserError) -> ResponseReturnValue:
        return flask.Response(str(error), 409, mimetype="text/plain")

    @app.errorhandler(ValidationError)
    def explain_invalid(error: ValidationError) -> ResponseReturnValue:
        reason = f"That is not valid: {error.errors()[0]['msg']}."
        return flask.Response(reason, 400, mimetype="text/plain")

    @app.get("/<_token>/")
    @app.get("/<_token>/<name>")
    def static_file(_token: str, name: str = "mark.html") -> flask.Response:
        folder = TEMPLATES if name == "theme.css" else STATIC
        return flask.send_from_directory(folder, name, mimetype=MEDIA_TYPES.get(Path(name).suffix))

    @app.get("/<_token>/results/<path:name>")
    def result_file(_token: str, name: str) -> flask.Response:
        writer.update()
        return _result_file(out, name)

    _add_requests(app, MarkingService(book, writer.changed), out, writer)
    return app


def _result_file(out: Path, name: str) -> flask.Response:
    """Only our own pages and the tables: never the gradebook, or the other markers' links."""
    path = Path(safe_join(str(out), name) or flask.abort(404))
    if path.suffix not in (".html", ".csv") or not path.is_file():
        flask.abort(404)
    content = path.read_bytes()
    if path.suffix == ".csv":
        return flask.Response(content, mimetype="text/csv")
    if GENERATOR_TAG not in content:
        flask.abort(404)
    back = BACK_TO_MARKING.format(flask.g.token).encode()
    policy = {"Content-Security-Policy": f"{content_policy()}; frame-ancestors 'none'"}
    return flask.Response(content.replace(b"<body>", b"<body>" + back, 1), headers=policy)


def _add_requests(
    app: flask.Flask, service: MarkingService, out: Path, writer: ReportWriter
) -> None:
    turn = Lock()

    def add(method: str, name: str, answer: Callable[[], object]) -> None:
        def view(_token: str) -> flask.Response:
            flask.request.get_data()  # Before the lock, so that a slow line holds up nobody else.
            with turn:
                return flask.jsonify(answer())

        app.add_url_rule(f"/<_token>/api/{name}", f"{method} {name}", view, methods=[method])

    def sent(kind: type[Message]) -> Message:
        return kind.model_validate_json(flask.request.get_data())

    def asked(*names: str) -> list[str]:
        return [flask.request.args[name] for name in names]

    def questions() -> object:
        course = digest(out.resolve())
        return {"marker": flask.g.marker, "course": course, "questions": service.questions()}

    def sync() -> object:
        return service.sync(sent(Sync), flask.g.marker) | {"filesProblem": writer.problem}

    add("GET", "questions", questions)
    add("POST", "sync", sync)
    add("POST", "leave", lambda: service.leave(*asked("tab")))
    add("POST", "rubric", lambda: service.edit_rubric(sent(RubricChange), flask.g.marker))
    add("GET", "names", lambda: service.names(*asked("assignment", "question")))
    add("GET", "notebook", lambda: service.notebook(*asked("assignment", "question", "alias")))
    add("GET", "everyone", service.everyone)
    add("GET", "scores", lambda: service.scores(*asked("assignment", "student")))
    add("POST", "scores", lambda: service.change_score(sent(ScoreChange), flask.g.marker))
