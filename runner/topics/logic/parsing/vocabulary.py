"""Checks on the names that sentences use."""

from collections.abc import Sequence

from runner.exercise.prose import counted
from runner.logic.syntax import TypedSentence, Use
from runner.reading.errors import Faults, quoted
from runner.reading.nodes import Scalar
from runner.topics.logic.parsing.misspelt import check_spelling
from runner.topics.logic.parsing.unquantified import check_named_like_variables


def check_names(knowledge: Sequence[TypedSentence], asked: Sequence[TypedSentence] = ()) -> None:
    """Checks arities, spellings and constants that look like variables. `asked` is a question's own sentences."""
    _check_arities([*knowledge, *asked])
    check_spelling(knowledge, asked)
    check_named_like_variables([*knowledge, *asked])


def _check_arities(written: Sequence[TypedSentence]) -> None:
    """A predicate or a function has one number of arguments throughout."""
    first: dict[tuple[str, str], tuple[Use, Scalar]] = {}
    with Faults() as faults:
        for each in written:
            for use in each.uses:
                earlier, source = first.setdefault((use.role, use.name), (use, each.source))
                if earlier.arity != use.arity:
                    faults.add(
                        each.source.inside(use.offset),
                        f"the {use.role} {quoted(use.name)} has {counted(use.arity, 'argument')} here, but "
                        f"{earlier.arity} on line {source.place.line}; give it the same number, or use two names",
                    )
