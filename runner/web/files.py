"""Styles, scripts, scans, and the files that were handed in or released."""

from pathlib import Path

from flask import Blueprint, Response, abort, send_file, send_from_directory

from renderers.writers.html import page_style
from runner.exams.record import ExamRecord
from runner.services.desk.held import kept_file
from runner.services.exams.names import RELEASE
from runner.web.context import visit
from runner.web.guards import RELEASED_PAGE_POLICY

routes = Blueprint("files", __name__)
_STATIC = Path(__file__).with_name("static")


@routes.get("/static/page.css")
def shared_style() -> Response:
    return Response(page_style(), mimetype="text/css")


@routes.get("/static/<name>")
def static(name: str) -> Response:
    """The type is given, since Windows may know `.js` as plain text."""
    return send_from_directory(_STATIC, name, mimetype="text/css" if name.endswith(".css") else "text/javascript")


@routes.get("/scan/<digest>")
def scan(digest: str) -> Response:
    with ExamRecord(visit().desk.folder) as record:
        return Response(record.image(digest) or abort(404), mimetype="image/jpeg")


@routes.get("/handed-in/<int:held>")
def handed_in(held: int) -> Response:
    """A student's file is only ever saved, and never shown as a page of the desk."""
    with ExamRecord(visit().desk.folder) as record:
        path = kept_file(record, held) or abort(404)
    return send_file(path, "application/octet-stream", as_attachment=True)


@routes.get("/released/<path:name>")
def released(name: str) -> Response:
    response = send_from_directory((visit().desk.folder / RELEASE).resolve(), name)
    if response.mimetype == "text/html":
        response.headers["Content-Security-Policy"] = RELEASED_PAGE_POLICY
    return response
