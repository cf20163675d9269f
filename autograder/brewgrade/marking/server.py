"""The marking page's server. It listens on loopback only, and answers only to its token."""

import logging
import secrets
import socket
from pathlib import Path
from typing import Any

import flask
from pydantic import ValidationError
from werkzeug.serving import BaseWSGIServer, make_server

from brewgrade.errors import UserError
from brewgrade.gradebook import Gradebook
from brewgrade.marking.queue import CHANGED, Queue, Verdict
from brewgrade.reports import write_reports
from brewgrade.reports.pages import TEMPLATES
from brewgrade.scoring.grades import ClassGrades

LOOPBACK = "127.0.0.1"
HEADERS = {
    # Should markup ever get past the renderer, it can still run nothing and fetch nothing.
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",  # A link in an answer must not carry the token away.
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def listen(book: Gradebook, out: Path, port: int = 0) -> tuple[BaseWSGIServer, str]:
    """A server that is ready for `serve_forever`, and its secret address."""
    logging.getLogger("werkzeug").setLevel(logging.ERROR)  # Its log would repeat the token.
    token = secrets.token_urlsafe(24)
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise UserError(f"Port {port} is not free. Leave out --port to take any.") from error
    with listener:
        app = create_app(book, out, token)
        server = make_server(LOOPBACK, port, app, threaded=True, fd=listener.fileno())
        return server, f"http://{LOOPBACK}:{listener.getsockname()[1]}/{token}/"


def create_app(book: Gradebook, out: Path, token: str) -> flask.Flask:
    app = flask.Flask(__name__, static_url_path=f"/{token}")
    app.config["MAX_CONTENT_LENGTH"] = 2**20
    queues: dict[tuple[str, str], Queue] = {}

    def requested() -> tuple[Queue, str]:
        query = flask.request.args
        if (queue := queues.get((query["assignment"], query["question"]))) is None:
            raise UserError(CHANGED)
        return queue, query["alias"]

    @app.before_request
    def check_token() -> tuple[str, int] | None:
        given = flask.request.path.split("/")[1]
        if not secrets.compare_digest(given.encode(), token.encode()):
            return "Open the whole address that `brewgrade mark` printed.", 403
        return None

    @app.after_request
    def add_headers(response: flask.Response) -> flask.Response:
        response.headers.update(HEADERS)
        return response

    @app.errorhandler(UserError)
    def explain(error: UserError) -> tuple[dict[str, str], int]:
        return {"error": str(error)}, 409

    @app.errorhandler(ValidationError)
    def explain_invalid(error: ValidationError) -> tuple[dict[str, str], int]:
        return {"error": f"That mark is not valid: {error.errors()[0]['msg']}."}, 400

    @app.get(f"/{token}/")
    def page() -> flask.Response:
        return app.send_static_file("mark.html")

    @app.get(f"/{token}/theme.css")
    def theme() -> flask.Response:
        return flask.send_file(TEMPLATES / "theme.css")

    @app.get(f"/{token}/questions")
    def questions() -> list[dict[str, Any]]:
        found = {}
        with book.snapshot():
            for assignment in book.assignments().values():
                if assignment.written:
                    grades = ClassGrades(book, assignment)
                    for question in assignment.written:
                        found[assignment.name, question.name] = Queue(book, grades, question)
        queues.update(found)
        return [queue.overview() for queue in found.values()]

    @app.get(f"/{token}/answer")
    def show() -> dict[str, Any]:
        queue, alias = requested()
        return queue.show(alias)

    @app.put(f"/{token}/answer")
    def save() -> dict[str, str]:
        queue, alias = requested()
        return queue.save(alias, Verdict.model_validate_json(flask.request.get_data()))

    @app.get(f"/{token}/owner")
    def reveal() -> dict[str, str]:
        queue, alias = requested()
        return queue.reveal(alias)

    @app.post(f"/{token}/reports")
    def update_reports() -> dict[str, list[str]]:
        with Gradebook.open(out) as own:  # A connection of its own, so that marking goes on.
            return {"warnings": write_reports(own, out)}

    return app
