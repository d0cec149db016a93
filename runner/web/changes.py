"""The requests that change something. Each answers in JSON, with what to tell the grader under `said`."""

from typing import Any

from flask import Blueprint, request

from runner.exams.record import ExamRecord
from runner.services.desk import finishing
from runner.services.desk.saving import save
from runner.web.context import page, visit
from runner.web.screens import address

routes = Blueprint("changes", __name__)


@routes.post("/decide")
def decide() -> dict[str, Any]:
    desk, grader, _ = visit()
    with ExamRecord(desk.folder) as record:
        saved = save(record, grader, request.get_json())
        mark = record.marks.blank(saved.copies[0], saved.blank) if saved.copies else None
        return {
            "said": saved.said,
            "cards": [card._asdict() for card in saved.cards],
            "address": mark
            and address("written" if mark.is_prose else "readings", blank=mark.blank, copy=saved.copies),
            "seen": record.last_entry(),
        }


@routes.post("/keep")
def keep() -> dict[str, Any]:
    """An open page asks every few seconds, which also tells it whether the server is there."""
    if request.get_json():
        visit().desk.file.renew(visit().grader)
    return {}


@routes.post("/amend")
def amend() -> dict[str, Any]:
    form = request.form
    texts: dict[str, Any] = {
        name: form.get(name, "") for name in ("why", "label", "blank", "text", "variant", "student", "points")
    }
    asked = finishing.AmendRequest(
        *(visit().desk.folder, visit().grader, "confirmed" not in form, form["does"]),
        entry=form.get("entry", 0, int),
        seen=form.get("seen", type=int),
        spec=_upload("spec"),
        **texts,
    )
    amended = finishing.amend(asked)
    if asked.dry_run:
        return {"said": "", "html": page("amended", amended=amended)}
    return {"said": f"You {' and '.join(amended.what[:3])}."}


@routes.post("/release")
def release() -> dict[str, Any]:
    form = request.form
    asked = finishing.ReleaseRequest(
        *(visit().desk.folder, visit().grader, "confirmed" not in form, "partial" in form),
        system=form.get("system", ""),
        gradebook=_upload("gradebook"),
        column=form.get("column", ""),
        scale="scale" in form,
    )
    released = finishing.release_marks(asked)
    return {
        "said": "" if asked.dry_run else "Released.",
        "html": page("released", released=released, dry_run=asked.dry_run),
    }


def _upload(name: str) -> bytes:
    return request.files[name].read() if name in request.files else b""
