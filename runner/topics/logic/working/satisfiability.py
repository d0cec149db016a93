"""A run of DPLL, as a tree and as a table."""

from collections.abc import Sequence

from renderers.document import Block, Figure, Paragraph, Step, Steps, Table, Text, plain
from renderers.pictures import Tree, TreeNode
from runner.exercise.prose import joined, line, para, say, sentences, series
from runner.exercise.shortening import MOST_EXAMPLES, MOST_NEEDED, rows_for
from runner.logic import notation
from runner.logic.dpll import Call, Search
from runner.logic.terms import CompoundTerm
from runner.topics.logic.algorithms.entailment import Clauses
from runner.topics.logic.working import verdicts

_MOST_CALLS = 50
_MOST_ASSIGNMENTS = 500
_MOST_SKETCHED = 30
_ORDERS = {
    "first": "DPLL takes a pure symbol if there is one, or else a unit clause, and otherwise splits.",
    "second": "DPLL takes a unit clause if there is one, or else a pure symbol, and otherwise splits.",
    "never": "DPLL takes a unit clause if there is one, and otherwise splits; it does not look for pure symbols.",
}


def conventions(symbols: Sequence[CompoundTerm], pure: str, true_first: bool, is_listed: bool = True) -> list[Text]:
    template = (
        "It looks only at clauses that are not yet true, and takes the first symbol that it can in the order {symbols}."
    )
    listing = "List the literals in the order in which it makes them true, with those that it later undoes."
    return [
        say(_ORDERS[pure]),
        say(template, symbols=series(map(notation.term, symbols))) if symbols else "",
        say("A split tries true first." if true_first else "A split tries false first."),
        say("Of two opposite unit clauses, it takes the positive."),
        say(listing) if is_listed else "",
    ]


def _clauses(given: Clauses) -> list[Sequence[Text]]:
    def row(i: int) -> list[Text]:
        return [f"{i + 1}.", notation.clause(given.clauses[i]), verdicts.source(given, i)]

    return rows_for(range(len(given.clauses)), row, MOST_NEEDED)


def sketch(given: Clauses) -> list[Block]:
    if len(given.clauses) > _MOST_SKETCHED:
        return []
    return [Paragraph(joined(([f"({i}) ", notation.clause(each)] for i, each in enumerate(given.clauses, 1)), "; "))]


def assignments(search: Search) -> dict[str, list[str]]:
    """The answer's key of that name, unless it is very long."""
    literals = [str(call.literal) for call in search.calls[1 : _MOST_ASSIGNMENTS + 2]]
    return {"assignments": literals} if len(literals) <= _MOST_ASSIGNMENTS else {}


def working(given: Clauses, search: Search) -> list[Block]:
    if not given.clauses and given.has_query:
        return [para("No clause is left, so any assignment is a counter-model.")]
    if not given.clauses:
        return [para("No clause is left, so any assignment is a model.")]
    blocks: list[Block] = [Table(["", say("Clause"), say("From")], _clauses(given), say("The clauses."), align="r")]
    calls = search.calls[1 : _MOST_CALLS + 1]
    if not calls:
        return [*blocks, para("One of the clauses is empty, so they are unsatisfiable.")]
    numbers = {call: number for number, call in enumerate(search.calls[: _MOST_CALLS + 1])}
    rows = [[str(numbers[call]), _value(call), _reason(call, numbers), _outcome(call, given)] for call in calls]
    head = [say("Step"), say("Assign"), say("Why"), say("Clauses left")]
    table = Table(head, rows, say("The steps of DPLL."), "r")
    told = [Step([Table(head, [row], align="r")], str(number), [str(number)]) for number, row in enumerate(rows, 1)]
    splits = any(call.reason == "split" for call in calls)
    blocks.append(Steps(_figure(search, numbers) if splits else None, told, [table]))
    if len(search.calls) - 1 > len(calls):
        blocks.append(
            para("These are the first {shown} of {steps} steps.", shown=len(calls), steps=len(search.calls) - 1)
        )
    if search.model is None:
        return [*blocks, para("Every branch makes a clause false, so the clauses are unsatisfiable.")]
    spare = len(search.model) > len(search.calls[-1].assignment())
    against = "Every clause is now true, so KB can be true while the query is false."
    ending = say(against if given.has_query else "Every clause is now true.")
    return [*blocks, Paragraph(sentences(ending, say("A symbol with no value yet is set to false.") if spare else ""))]


def _value(call: Call) -> Text:
    assert call.literal
    return notation.model({call.literal.atom: call.literal.positive})[0]


def _reason(call: Call, numbers: dict[Call, int]) -> Text:
    assert call.parent
    if call.unit is not None:
        return say("unit clause {clause}", clause=call.unit + 1)
    if call.reason == "pure":
        return say("pure symbol")
    first = call.parent.children[0]
    return say("split") if call is first else say("back to the split of step {step}", step=numbers[first])


def _outcome(call: Call, given: Clauses) -> Text:
    if call.conflict is not None:
        return say("clause {clause} is false", clause=call.conflict + 1)
    if not call.left:
        return say("none")
    if call.left > MOST_EXAMPLES:
        return say("{count} clauses", count=call.left)
    values = call.assignment()
    open_clauses = [each for each in given.clauses if not any(values.get(atom) == sign for sign, atom in each)]
    return joined(notation.clause(tuple(one for one in each if one.atom not in values)) for each in open_clauses)


def _figure(search: Search, numbers: dict[Call, int]) -> Figure:
    def node(call: Call) -> TreeNode:
        shown = TreeNode([plain(_value(call)) if call.literal else line("start")], key=str(numbers[call]))
        if call.literal:
            shown.badge = shown.key
            shown.edge = line(call.reason)
        if call.conflict is not None:
            shown.lines = [*shown.lines, line("clause {clause} is false", clause=call.conflict + 1)]
            shown.faded = True
        elif not call.left:
            shown.symbol = "goal"
            shown.stressed = True
        shown.children = [node(child) for child in call.children if child in numbers]
        return shown

    root = node(search.calls[0])
    legend = [(TreeNode([], faded=True), line("dead end"))] * any(each.faded for each in root.walk())
    legend += [(TreeNode([], "goal", stressed=True), line("all clauses true"))] * any(e.stressed for e in root.walk())
    caption = say("The tree of DPLL, with its steps numbered.")
    return Figure(Tree(root, legend), caption, line("The assignments that DPLL tries, as a tree."))
