"""A STRIPS task, written out or in PDDL."""

from pydantic import Field

from runner.exercise.kind import Kind
from runner.reading.errors import SpecError
from runner.reading.files import File
from runner.reading.model import Name, RawNode
from runner.reading.nodes import Pairs
from runner.topics.planning.parsing.pddl import read_pddl
from runner.topics.planning.parsing.written_task import ActionKeys, Calls, written_task
from runner.topics.planning.problem import Planning

MOST_SCHEMAS = 2000


class PlanningKeys(Kind):
    """A start, a goal, and actions that add and delete atoms. Give them here, or in two PDDL files."""

    objects: RawNode | None = Field(
        None, description="A list, or a list for each type: `{block: [A, B]}`. An object may have several types."
    )
    start: Calls | None = Field(None, description="The atoms that hold at first. Every other is false.")
    goal: Calls | None = Field(None, description="Atoms that must hold, and `not P` for one that must not.")
    actions: dict[Name, ActionKeys] | None = Field(
        None, min_length=1, max_length=MOST_SCHEMAS, description="The actions, in the order that settles ties."
    )
    domain: File | None = Field(None, description="A PDDL domain, in or below the spec's folder.")
    file: File | None = Field(None, description="A PDDL problem of that domain. The two replace the other keys.")

    def build(self) -> Planning:
        if self.domain or self.file:
            for key in ("objects", "start", "goal", "actions"):
                if getattr(self, key) is not None:
                    raise SpecError(self.key_place(key), f"the PDDL files give the whole task; remove '{key}' or them")
            if not (self.domain and self.file):
                raise SpecError(self.place(), "PDDL needs both 'domain', and 'file' for the problem; add the other")
            return Planning(read_pddl(self.domain, self.file))
        if self.start is None or self.goal is None or self.actions is None:
            missing = next(key for key in ("start", "goal", "actions") if getattr(self, key) is None)
            raise SpecError(self.place(), f"the key '{missing}' is missing here; add it, or give 'domain' and 'file'")
        typed = self.node("actions")
        assert isinstance(typed, Pairs)
        actions = {heading: self.actions[heading] for heading in typed}
        return Planning(written_task(self.objects, self.start, self.goal, actions))
