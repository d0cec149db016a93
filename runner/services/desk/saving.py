"""Reading a grader's decision from plain data, and writing it exactly once."""

from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from runner.exams.log_writer import writing
from runner.exams.record import ExamRecord
from runner.services.desk.decisions import AddComment, ChangePoints, ChangeRubric, GradeWritten, ReadBlanks, Saved
from runner.services.desk.held import PlaceHeld
from runner.services.desk.undoing import UndoLast
from runner.services.reporting import UsageError

_AnyDecision = ReadBlanks | GradeWritten | ChangeRubric | ChangePoints | AddComment | PlaceHeld | UndoLast
_DECISIONS: TypeAdapter[_AnyDecision] = TypeAdapter(Annotated[_AnyDecision, Field(discriminator="does")])


def save(record: ExamRecord, grader: str, request: Any) -> Saved:
    """Raises `Clash`, another `SpecError` or `UsageError`, and then writes nothing."""
    try:
        decision = _DECISIONS.validate_python(request)
    except ValidationError as error:
        fault = error.errors()[0]
        raise UsageError(f"{'.'.join(map(str, fault['loc'][1:])) or 'the request'}: {fault['msg']}") from None
    with writing(record, grader) as log:
        log.receipt = decision.receipt
        is_repeated = record.entries("id > ? AND json_extract(data, '$.receipt') = ?", decision.seen, decision.receipt)
        return decision.again(log) if is_repeated else decision.write(log)
