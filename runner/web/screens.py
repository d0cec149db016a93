"""The screens. None of these changes the record."""

from urllib.parse import urlencode, urljoin

from flask import Blueprint, abort, redirect, request
from werkzeug import Response

from runner.exams.rows import MACHINE, EntryKind
from runner.services.desk import cards, dealing, written
from runner.services.desk.dealing import BlankToGrade
from runner.services.desk.held import held_view
from runner.services.desk.one_script import script_view
from runner.services.desk.overview import class_charts, overview
from runner.services.exams.log_lines import LogLine, described
from runner.services.exams.releasing import obstacles
from runner.services.exams.status import status_of
from runner.web.context import page, reading, visit

routes = Blueprint("screens", __name__)


def address(screen: str, **query: object) -> str:
    return f"{screen}?{urlencode({name: value for name, value in query.items() if value != ''}, doseq=True)}"


def _go_to(job: BlankToGrade | None, **query: object) -> Response:
    """Home, if there is no job."""
    screen = address("written" if job.is_prose else "readings", blank=job.blank, **query) if job else ""
    return redirect(urljoin(request.path, f"./{screen}"))


@routes.get("/")
def home() -> str:
    with reading() as (record, deal):
        view = overview(record, deal, [*visit().desk.secrets])
    return page("home", view=view, obstacles=obstacles(view.status))


@routes.get("/next")
def go_on() -> Response:
    with reading() as (record, deal):
        return _go_to(dealing.next_job(record, deal, label=request.args.get("label", "")))


@routes.get("/readings")
def readings() -> str | Response:
    blank, by = request.args["blank"], request.args.get("by", "")
    skipped, chosen = request.args.getlist("skip", int), request.args.getlist("copy", int)
    with reading() as (record, deal):
        if by:
            wall = cards.settled_wall(record, deal, blank, by, request.args.get("after", 0, int))
        else:
            wall = (
                cards.chosen_wall(record, deal, blank, chosen)
                if chosen
                else cards.dealt_wall(record, deal, blank, skipped)
            )
        if not wall.cards:
            return _go_to(
                dealing.next_to_review(record, blank, by) if by else dealing.next_job(record, deal, blank), by=by
            )
    copies = [card.mark.copy for card in wall.cards]
    onward = address("readings", blank=blank, by=by, after=max(copies) if by else "", skip=skipped)
    skip = onward if by else address("readings", blank=blank, skip=[*skipped, *copies])
    return page("readings", wall=wall, by=by, machine=MACHINE, onward=onward, skip=skip)


@routes.get("/written")
def written_answers() -> str | Response:
    blank, skipped = request.args["blank"], request.args.getlist("skip", int)
    copy, after = request.args.get("copy", type=int), request.args.get("after", type=int)
    with reading() as (record, deal):
        if copy:
            mark = record.marks.blank(copy, blank) or abort(404, "Nothing has been entered for this copy yet.")
        elif after is not None:
            if not (mark := record.marks.next_graded(blank, after)):  # type: ignore[assignment]
                return _go_to(None)
        elif not (mark := written.dealt_answer(record, deal, blank, skipped)):  # type: ignore[assignment]
            return _go_to(dealing.next_job(record, deal, blank))
        if not mark.is_prose:
            abort(404, "That is no written answer.")
        answer = written.written_answer(record, visit().questions, mark, written.with_twins(record, deal, mark))
    if "back" in request.args:
        onward = skip = address("student", copy=mark.copy)
    elif after is not None:
        onward = skip = address("written", blank=blank, after=mark.copy)
    else:
        onward, skip = (
            address("written", blank=blank, skip=[*skipped, *more]) for more in ([], [mark.copy, *answer.twins])
        )
    here = address("written", **request.args.to_dict(flat=False) | {"copy": [mark.copy]})
    return page("written", answer=answer, here=here, onward=onward, skip=skip)


@routes.get("/held")
def held() -> str | Response:
    with reading() as (record, deal):
        view = held_view(record, deal, request.args.get("number", type=int))
    return page("held", view=view) if view else _go_to(None)


@routes.get("/students")
def students() -> str:
    with reading() as (record, _):
        status, scripts = status_of(record), record.marks.scripts()
    listed = {each.script.copy for each in status.students if each.script}
    return page("students", status=status, others=[script for script in scripts if script.copy not in listed])


@routes.get("/student")
def student() -> str:
    with reading() as (record, _):
        view = script_view(record, request.args.get("copy", 0, int))
    return page("student", view=view)


@routes.get("/amend")
def amend() -> str:
    with reading() as (record, _):
        standing = record.standing(EntryKind.AMENDMENT, EntryKind.REGRADE)
        scripts = {entry.id: record.marks.script(entry.copy or 0) for entry in standing}
        owners = {number: script.student or "" for number, script in scripts.items() if script}
        lines = [LogLine(entry, owners.get(entry.id, "everybody"), described(entry)) for entry in reversed(standing)]
        blanks = [blank for blank, (_, is_prose) in record.marks.blank_names().items() if not is_prose]
        return page("amend", labels=record.labels(), blanks=blanks, varies=record.setting("varies"), lines=lines)


@routes.get("/release")
def release() -> str:
    with reading() as (record, _):
        status = status_of(record)
        charts = class_charts(record, status)
    return page("release", status=status, charts=charts, obstacles=obstacles(status))
