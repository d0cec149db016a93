"""An alpha-beta run, written up step by step."""

from math import inf

from renderers import document
from renderers.document import Block, Code, Steps, Strong, Table, Text
from renderers.maths import Math, Term, linear, maths
from runner.exercise.prose import agree, counted, para, say, series, shortened
from runner.topics.games.algorithms.trees import AlphaBeta, GameNode, Limit, Step
from runner.topics.games.algorithms.values import Turn
from runner.topics.games.working.valued_trees import SIGNS, ValuedTree

MOST_CUTS = 60


def write_up(tree: ValuedTree, search: AlphaBeta) -> list[Block]:
    for i, (node, shape) in enumerate(tree.drawn.items()):
        shape.key = str(i)
        if node.children and node.turn is not Turn.CHANCE:
            shape.lines = [*shape.lines, *_windows(node)]
    steps, before = [], dict[GameNode, Step]()
    for number, step in enumerate(search.steps, 1):
        text = _returned(tree, search, step, before[step.node]) if step.child else _arrived(tree, step)
        before[step.node] = step
        at, new = (tree.drawn[node].key if node in tree.drawn else "" for node in (step.node, step.child or step.node))
        seen = [new] if new and not (step.child and step.child.children) else []
        steps.append(document.Step([para("{} {}", Strong(f"Step {number}."), text)], at, seen))
    figure = tree.figure(" An arrow shows α or β changing; ≤ and ≥ mark a bound, not a value.")
    blocks: list[Block] = [Steps(figure, steps) if steps else figure]
    if steps and (rest := search.steps_taken - len(steps)):
        blocks.append(para("The search goes on in the same way for {}.", counted(rest, "more step")))
    if search.cuts:
        rows = [[tree.name(cut.node), _comparison(search, cut), _skipped(cut.node)] for cut in search.cuts[:5000]]
        blocks.append(Table(["Cut at", "Because", "Skipped"], shortened(rows, MOST_CUTS), "The cuts, in order."))
    return blocks


def summary(tree: ValuedTree, search: AlphaBeta) -> Text:
    visited = counted(len(tree.parents) + 1, "node")
    if not search.cuts:
        return f" Nothing is cut: all {visited} are visited."
    skipped = [(cut.node, option) for cut in search.cuts for option in cut.node.skipped]
    which = series([tree.name(*pair) for pair in skipped]) if len(skipped) <= 6 else f"{len(skipped):,} branches"
    return say(" Alpha-beta visits {} and, in {}, skips {}.", visited, counted(len(search.cuts), "cut"), which)


def _term(limit: Limit) -> Term:
    return maths("∞" if limit == inf else "−∞") if isinstance(limit, float) else limit


def _windows(node: GameNode) -> list[str]:
    """The values that α and β take at a player's node."""
    alpha, beta = ([limit] for limit in node.window)
    for child in node.children:
        if node.turn is Turn.MAX and child.value > alpha[-1]:
            alpha.append(child.value)
        elif node.turn is Turn.MIN and child.value < beta[-1]:
            beta.append(child.value)
    return [
        f"{letter}: " + "→".join(linear(maths("{}", _term(value))) for value in values)
        for letter, values in (("α", alpha), ("β", beta))
    ]


def _comparison(search: AlphaBeta, step: Step) -> Math:
    return maths("α = {} > {} = β" if search.strict else "α = {} ≥ {} = β", _term(step.alpha), _term(step.beta))


def _skipped(node: GameNode) -> Text:
    moves = [Code(move) for move, _, _ in node.skipped]
    return say("{} {}", agree(len(moves), "move", "moves"), series(moves, most=12))


def _arrived(tree: ValuedTree, step: Step) -> Text:
    if step.node.turn is Turn.CHANCE:
        return say(
            "Enter {}, a chance node. Every outcome is needed, so α and β start afresh below it.", tree.name(step.node)
        )
    window = maths("α = {}", _term(step.alpha)), maths("β = {}", _term(step.beta))
    return say("Enter {} ({}) with {} and {}.", tree.name(step.node), tree.role(step.node), *window)


def _returned(tree: ValuedTree, search: AlphaBeta, step: Step, before: Step) -> Text:
    node, child = step.node, step.child
    assert child is not None
    gives = {"exact": "is worth", "upper": "is worth at most", "lower": "is worth at least"}[child.bound]
    text = say("At {}, move {} {} {}", tree.name(node), Code(child.move), gives, child.value)
    if node.turn is Turn.CHANCE:
        sum_ = maths("{} + {} · {} = {}", _term(before.best), child.p, child.value, _term(step.best))
        outcome = tree.name(node), Code(child.move), child.value
        text = say("At {}, outcome {} is worth {}, so the sum is {}.", *outcome, sum_)
    elif node.turn is Turn.MAX:
        change = maths("α = max({}, {}) = {}", _term(before.alpha), child.value, _term(step.alpha))
        text += say(", so {}; {}.", change, maths("β = {}", _term(step.beta)))
    else:
        change = maths("β = min({}, {}) = {}", _term(before.beta), child.value, _term(step.beta))
        text += say(", so {}; {}.", change, maths("α = {}", _term(step.alpha)))
    if step.cut:
        text += say(" {} {}, so skip {}.", Strong("Cut:"), _comparison(search, step), _skipped(node))
    if child is node.children[-1]:
        value = maths("v = {}".replace("=", SIGNS[node.bound] or "="), node.value)
        text += say(" The node is done, with {}.", value)
    return text
