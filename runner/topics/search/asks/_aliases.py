"""Lettered cells with terrain or a pellet, which stored solutions and responses may call by their coordinates.

An answer on such a map has the key `aliases`, such as `{"A": "(1,2)"}`. Answers are compared in coordinates and
without that key, so one that says `(1,2)` is the same as one that says `A`.
"""

from dataclasses import replace
from typing import Any

from runner.exercise.answer import Answer
from runner.exercise.question import Question
from runner.topics.search.parsing.state_names import aliased
from runner.topics.search.problem import Searchable

_HOLDING_STATES = ("path", "expanded", "taken", "state", "overestimates", "inconsistent")


def with_aliases(answer: Answer, problem: Searchable) -> Answer:
    """The answer with the key `aliases`. They are also its `grounds`, so `check` notices a cell's new letter."""
    if not (aliases := problem.aliases()):
        return answer
    return replace(answer, data=answer.data | {"aliases": aliases}, grounds={"lettered": aliases})


class NamingStates(Question[Searchable]):
    """A question whose answer names states."""

    @classmethod
    def canonical(cls, stored: dict[str, Any]) -> dict[str, Any]:
        if "aliases" not in stored:
            return stored
        aliases = stored["aliases"]

        def respelt(value: Any, key: str) -> Any:
            if isinstance(value, dict):
                return {aliased(k, aliases) if key == "states" else k: respelt(v, k) for k, v in value.items()}
            if isinstance(value, list):
                return [respelt(item, key) for item in value]
            return aliased(value, aliases) if isinstance(value, str) and key in _HOLDING_STATES else value

        answer = {key: respelt(value, key) for key, value in stored.items() if key != "aliases"}
        return answer | {key: sorted(answer[key]) for key in ("overestimates", "inconsistent") if key in answer}
