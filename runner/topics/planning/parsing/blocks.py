"""Seeing towers of blocks in atoms such as `On(A, B)`, `OnTable(B)` or `On(B, Table)`, and `Holding(C)`."""

from collections.abc import Collection, Iterable, Sequence

from renderers.pictures.towers import Scene
from runner.topics.planning.algorithms.strips import Task, is_negative, parts_of

_MOST_BLOCKS = 20
_TABLE = "\0table"
_HAND = "\0hand"
_TABLES = ("table", "floor")


def _word(name: str) -> str:
    return name.lower().replace("-", "").replace("_", "")


def blocks_of(task: Task) -> list[str]:
    """The blocks, if every object but the table is one and the start says where each is. Otherwise none."""
    blocks = [name for name in task.objects if _word(name) not in _TABLES]
    is_stacked = {"on", "clear"} <= set(map(_word, task.changing)) and len(blocks) <= _MOST_BLOCKS
    return blocks if is_stacked and scene(blocks, task.start) else []


def _supports(literals: Iterable[str]) -> list[tuple[str, str]]:
    """Each block whose place is given, with what it is on or in."""
    found = []
    for predicate, *arguments in (parts_of(each) for each in literals if not is_negative(each)):
        match _word(predicate), arguments:
            case "on", [block, below]:
                found.append((block, _TABLE if _word(below) in _TABLES else below))
            case "ontable" | "onfloor", [block]:
                found.append((block, _TABLE))
            case "holding", [block]:
                found.append((block, _HAND))
    return found


def scene(
    blocks: Sequence[str], literals: Collection[str], label: Sequence[str] = (), partly: bool = False
) -> Scene | None:
    """None unless the literals place each block once. With `partly`, as for a goal, they may leave blocks out."""
    supports = _supports(literals)
    below = dict(supports)
    above = {support: block for block, support in supports if support != _TABLE}
    towers = []
    for block in blocks:
        if below.get(block) == _TABLE or (partly and block not in below and block in above):
            towers.append(tower := [block])
            while tower[-1] in above and len(tower) <= len(blocks):
                tower.append(above[tower[-1]])
    held = [above[_HAND]] if _HAND in above else []
    placed = [*held, *(block for tower in towers for block in tower if block in below)]
    if not placed or not len(placed) == len(supports) == len(below) or set(placed) != set(below if partly else blocks):
        return None
    return Scene(towers, "".join(held), label, [tower[0] for tower in towers if tower[0] not in below])
