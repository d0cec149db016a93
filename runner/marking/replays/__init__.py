"""Follow-through in traces: each module runs one kind of `Replay` along a student's entries, in its `run`.

The twins of these modules are in renderers/templates/screens/marking/replays.
"""

from collections.abc import Mapping
from importlib import import_module

from runner.exercise.follow_through import Path
from runner.exercise.replays import Replay
from runner.marking.marked import MarkedCell
from runner.marking.replays._attempt import OwnTrace


def replayed(replay: Replay, cells: Mapping[Path, MarkedCell]) -> OwnTrace:
    attempt = OwnTrace(cells, replay.spellings())
    import_module(f"{__name__}.{replay.procedure}").run(replay, attempt)
    return attempt
