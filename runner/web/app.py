"""The Flask application. Every address starts with a grader's secret, and the pages' own links are relative."""

from datetime import datetime

from flask import Flask, Response, g, jsonify, make_response, request
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException

from runner.basics.numbers import Number
from runner.exams.log_writer import Clash
from runner.exercise.numerals import rounded
from runner.exercise.prose import counted
from runner.reading.errors import SpecError, printable
from runner.services.desk.decisions import clash_in_words
from runner.services.desk.opening import Desk, DeskAddress
from runner.services.desk.written import SetQuestions
from runner.services.reporting import UsageError
from runner.web import changes, files, screens
from runner.web.context import Visit, page
from runner.web.guards import grader_of, protected

_REFUSED = "This is a grading desk. Open it with your own link, as 'workings grade' printed it.\n"


def make_app(desk: Desk, address: DeskAddress, questions: SetQuestions) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True, "finalize": _as_text}
    app.jinja_env.filters |= {"amount": _amount, "counted": counted, "when": _when}

    @app.before_request
    def admit() -> Response | None:
        if not (grader := grader_of(request, desk, address)):
            return Response(_REFUSED, 403, mimetype="text/plain")
        g.visit = Visit(desk, grader, questions)
        if request.view_args:
            del request.view_args["secret"]
        return None

    app.after_request(protected)
    for refusal in (SpecError, UsageError, OSError, OverflowError, HTTPException):
        app.register_error_handler(refusal, _refused)
    for module in (screens, changes, files):
        app.register_blueprint(module.routes, url_prefix="/<secret>")
    return app


def _refused(error: Exception) -> Response:
    status, said, seen = 422, str(error), 0
    if isinstance(error, Clash):
        status, said, seen = 409, f"{clash_in_words(error)} Yours is not saved.", error.other.id
    elif isinstance(error, SpecError) and error.faults[0][0].file.endswith("exam.sqlite"):
        said = error.faults[0][1]
    elif isinstance(error, HTTPException):
        status, said = error.code or 500, error.description or error.name
    if not isinstance(error, SpecError) or said != str(error):  # an error in a file starts with the file's name
        said = said[:1].upper() + said[1:] + "." * (not said.endswith((".", "?")))
    return make_response(
        jsonify(said=said, seen=seen) if request.method == "POST" else page("refused", said=said), status
    )


def _as_text(value: object) -> object:
    """A student's control characters are shown by name, so that they cannot turn the text around them."""
    return "\n".join(map(printable, value.replace("\r\n", "\n").split("\n"))) if type(value) is str else value


def _amount(points: Number | None) -> str:
    return "?" if points is None else rounded(points, 2)


def _when(moment: str) -> str:
    return f"{datetime.fromisoformat(moment).astimezone():%d %b, %H:%M}"
