"""The game tree, by minimax or alpha-beta."""

from collections.abc import Hashable, Iterator
from itertools import islice
from typing import Any

from renderers.document import Block, Paragraph, Result, Strong, Text
from runner.basics.budget import Budget
from runner.exercise.answer import AnnotatedEntry, Answer, AnyOf, Context
from runner.exercise.follow_through import Path, Rule, entry
from runner.exercise.form import Cell, CellType, Form, Piece
from runner.exercise.prose import para, say, sentences, series
from runner.exercise.question import Mistakes, child_key, old_to_new
from runner.topics.games.algorithms.alpha_beta import AlphaBeta, SharingAlphaBeta
from runner.topics.games.algorithms.trees import GameNode, minimax
from runner.topics.games.algorithms.values import Turn, backed_up, deep_recursion, merit, tree_sizes
from runner.topics.games.asks._tree_search import SearchingQuestion, pruned_keys
from runner.topics.games.forms import counts, game_tree
from runner.topics.games.forms.cuts import PruningRules
from runner.topics.games.parsing.moves import every_move_name, in_prose
from runner.topics.games.problem import GameProblem
from runner.topics.games.problem.tree_nodes import PlacedNode, top_levels
from runner.topics.games.problem.value_format import SIGNS, ValueFormat, stored
from runner.topics.games.working import backing_up
from runner.topics.games.working.pruning import Pruning
from runner.topics.games.working.valued_trees import ValuedTree

_MOST_LINES = 20
_MOST_SKETCHED = 40


class GameTree(SearchingQuestion):
    """The game tree with every node's value.

    Answer: `value`; `move` (the first best one tried; null where no player moves); `levels`; `nodes` (each visited
    node by key: `type` and `value`). `alphabeta` adds each node's `bound` (`exact`, `upper` or `lower`) and `pruned`
    (the keys of the children skipped, in that order). If `marks` or `expect` names them, the counts `visited` (nodes),
    `evaluated` (leaves) and, for `alphabeta`, `leaves_cut`.
    """

    headlines = ("value", "move")
    differences = old_to_new(move="best move", levels="nodes by level")

    def check(self, problem: GameProblem) -> None:
        self.refuse_unknown(problem)
        super().check(problem)

    def subject_for(self, problem: GameProblem) -> str:
        return "Alpha-beta pruning" if self.prunes else self.algorithm.capitalize()

    def wording(self, problem: GameProblem) -> Text:
        if problem.drawn_as_given:
            task = (
                "Run alpha-beta on the tree, showing α, β and every cut."
                if self.prunes
                else "Give every node its value."
            )
        elif self.prunes:
            task = "Draw the part of the game tree that alpha-beta visits, showing α, β and every cut."
        else:
            task = "Draw the game tree, and give the value of every node."
        return sentences(say(task), self.horizon(problem))

    def conventions(self, problem: GameProblem) -> list[Text]:
        return super().conventions(problem) + [game_tree.naming_cuts(problem)] * self.prunes

    def _shows_tree(self, game: GameProblem) -> bool:
        return (game.drawn_as_given and self.fill_in) or "nodes" in (self.marks or ())

    def form(self, problem: GameProblem) -> Form:
        root = PlacedNode(problem, self.position(problem), self.depth)
        levels, whole = top_levels(root, game_tree.MOST_IN_A_FORM)
        follows = whole and not problem.players
        whole_game = not self.after and self.depth is None
        pieces: list[Piece] = [game_tree.diagram(problem, levels, self.prunes, whole_game)] if whole else []
        if whole and self.prunes and self._shows_tree(problem):
            pieces += game_tree.windows(levels)
        marks = {"value": 1}
        if whole and problem.drawn_as_given:
            marks["nodes"] = 2 if self.prunes else 3
        elif whole and not self.prunes:
            marks["levels"] = 1
        rule = entry("nodes", "/") if follows else None
        pieces.append(Cell(("value",), problem.value_type, say("Value of the root"), rule=rule))
        if root.children and root.turn is not Turn.CHANCE:
            offered = problem.drawn_as_given and len(root.children) <= game_tree.MOST_TICKS
            rule = game_tree.move_rule(root, self.order == "right") if follows and self.order != "best" else None
            pieces.append(
                Cell(("move",), CellType.NAME, say("Best move"), every_move_name(problem, root.state), offered, rule)
            )
            marks["move"] = 1
        if self.prunes:
            pieces.append(game_tree.cut_cell(("pruned",), say("Branches cut"), levels))
            marks |= {"pruned": 3} if whole or problem.drawn_as_given else {}
        label = say("Nodes visited on each level" if self.prunes else "Nodes on each level")
        pieces.append(Cell(("levels",), CellType.NUMBERS, label))
        pieces += counts.cells(levels if whole and self.named_among(counts.offered(self.prunes)) else [], self.prunes)
        if whole and self._shows_tree(problem):
            return Form(pieces, marks)
        return Form(pieces, marks, lines=min(3 * len(levels) + 6, _MOST_LINES) if whole else _MOST_LINES)

    def algorithms(self, problem: GameProblem) -> list[Any]:
        return [*([AlphaBeta] if self.prunes else [minimax, backed_up]), type(problem).value]

    def mistaken_answers(self, problem: GameProblem, answer: Answer, budget: Budget) -> Mistakes:
        with deep_recursion():
            return counts.mistaken(answer.data, *tree_sizes(problem, budget)(self.position(problem), self.depth))

    def answer(self, problem: GameProblem, context: Context) -> Answer:
        with deep_recursion():
            searched = self._search(problem, context.budget)
            levels, nodes = self._catalogue(searched, context.budget)
            pruned = {"pruned": pruned_keys(searched)} if self.prunes else {}
        data = {
            "value": stored(searched.value),
            "move": searched.best_move(),
            "levels": levels,
            **pruned,
            "nodes": nodes,
        }
        root = PlacedNode(problem, self.position(problem), self.depth, searched)
        tallies = counts.of_search(root, self.named_among(counts.offered(self.prunes)), context.budget.afresh())
        data |= tallies
        value_format = ValueFormat(context.numerals)

        def tree() -> ValuedTree:
            return ValuedTree(root, value_format, len(nodes), self.order)

        def sketch() -> list[Block]:
            levels, whole = top_levels(root, _MOST_SKETCHED)
            if whole and 3 * len(levels) <= _MOST_LINES + 1:
                return [tree().figure()]
            working = self.reasons(value_format).value(root)
            return [para("At the root, {working}.", working=working)]

        def quantities() -> dict[Path, Hashable]:
            shown = islice(nodes, game_tree.MOST_IN_A_FORM)
            names: dict[Path, Hashable] = {("nodes", key): (root.state, self.depth, key) for key in shown}
            return names | {("value",): (root.state, self.depth, "/"), ("move",): (root.state, self.depth)}

        return Answer(
            data,
            lambda: self._write_up(tree(), len(data.get("pruned", ())), tallies, context),
            entries=lambda: _entries(root, value_format),
            leeway=lambda: self._leeway(problem, root, context.budget.afresh()),
            sketch=list if self._shows_tree(problem) else sketch,
            steps=len(nodes),
            quantities=quantities,
            derivations=lambda earlier: self._derivations(problem, root),
        )

    def _derivations(self, game: GameProblem, root: PlacedNode) -> Iterator[tuple[Path, Rule]]:
        levels, whole = top_levels(root, game_tree.MOST_IN_A_FORM)
        if not whole or root.is_leaf:
            return
        if game.players:
            yield from game_tree.payoff_rules(levels)
        if root.turn is not Turn.CHANCE and (game.players or self.order == "best"):
            yield ("move",), game_tree.move_rule(root, from_right=False)
        if self.prunes and (game.drawn_as_given or self._shows_tree(game)):
            strict, from_right = self.prune == "strict", self.order == "right"
            yield from PruningRules(strict, from_right, self.leaf_bounds, self.narrows).of(root)

    def _search(self, game: GameProblem, budget: Budget) -> GameNode:
        state = self.position(game)
        if not self.prunes:  # counting first refuses a huge or endless tree long before building it would
            tree_sizes(game, budget.afresh(), most=budget.limit // budget.bulk)(state, self.depth)
            return minimax(game, state, self.depth, budget)
        self.check_bounds(game, game, budget.afresh())
        order = self.ordering(game, game.valuer(budget.afresh()))
        search = SharingAlphaBeta(game, budget, order, self.prune == "strict", self.leaf_bounds, self.narrows)
        return search.run(state, self.depth)

    def _catalogue(self, root: GameNode, budget: Budget) -> tuple[list[int], dict[str, dict[str, Any]]]:
        """How many nodes each level has, and the nodes by key, depth first."""
        levels: list[int] = []
        nodes: dict[str, dict[str, Any]] = {}
        prunes = self.prunes

        def add(node: GameNode, key: str, level: int) -> None:
            if level >= 20:  # a node's key grows with its depth
                budget.spend(level // 20)
            if level == len(levels):
                levels.append(0)
            levels[level] += 1
            nodes[key] = {"type": node.turn.value, "value": stored(node.value)}
            if prunes:
                nodes[key]["bound"] = node.bound
            for (move, _, _), child in zip(node.options, node.children, strict=False):
                add(child, child_key(key, move), level + 1)

        add(root, "/", 0)
        return levels, nodes

    def _leeway(self, game: GameProblem, root: PlacedNode, budget: Budget) -> dict[Path, AnyOf]:
        leeway: dict[Path, AnyOf] = {}
        with deep_recursion():
            best = _best_moves(game, root, budget)
        if len(moves := [move for placed in best for move in game.equivalents(root.state, placed.move)]) > 1:
            leeway["move",] = AnyOf(moves)
        if self.prunes and top_levels(root, game_tree.MOST_IN_A_FORM)[1]:
            leaves = [leaf.key for placed in root.finished() for cut in placed.skipped for leaf in cut.leaves()]
            leeway["pruned",] = AnyOf([leaves])
        return leeway

    def _write_up(self, tree: ValuedTree, branches_cut: int, tallies: dict[str, int], context: Context) -> list[Block]:
        game, root = tree.game, tree.root
        told: list[Text] = [
            say("The value of the root is {value}.", value=Strong(tree.value_format.final(root.node.value)))
        ]
        if root.node.best_move() is not None:
            told.append(_choice(game, root))
        if self.prunes and root.children:
            pruning = Pruning(tree, self.reasons(tree.value_format))
            working = pruning.write_up(self.steps)
            told.append(pruning.summary(branches_cut))
        else:
            working = backing_up.write_up(tree, context)
        return [*self.evaluation_in_key(game), *working, Result([Paragraph(sentences(*told, *counts.told(tallies)))])]


def _entries(root: PlacedNode, value_format: ValueFormat) -> dict[Path, Any]:
    entries: dict[Path, Any] = {}
    for level in top_levels(root, game_tree.MOST_IN_A_FORM, only_visited=True)[0]:
        for placed in level:
            if node := placed.searched:
                gloss = SIGNS[node.bound] + value_format.text(node.value)
                entries["nodes", placed.key] = AnnotatedEntry(stored(node.value), gloss)
    return entries


def _best_moves(game: GameProblem, root: PlacedNode, budget: Budget) -> list[PlacedNode]:
    """A child whose value is only bounded, or that was cut, may be as good as the best."""
    if root.node.best_move() is None or game.players:
        return []
    search = SharingAlphaBeta(game, budget, lambda state, depth: game.options(state))
    open_to_doubt = [placed for placed in root.children if not placed.searched or placed.node.value == root.node.value]
    return [
        placed
        for placed in open_to_doubt
        if (placed.searched and placed.node.bound == "exact")
        or search.run(placed.state, placed.depth).value == root.node.value
    ]


def _choice(game: GameProblem, root: PlacedNode) -> Text:
    player = game.mover(root.turn)
    equal = [
        placed for placed in root.visited if merit(root.turn, placed.node.value) == merit(root.turn, root.node.value)
    ]
    proved = [placed for placed in equal if placed.node.bound == "exact"] or equal[:1]
    moves = [Strong(in_prose(game, root.state, (placed.move, placed.state, placed.p))) for placed in proved]
    if game.players and len(moves) > 1:
        return say("{player} plays {move}, the first of its best moves.", player=player, move=moves[0])
    if len(moves) > 1:
        return say("The moves {moves} tie as the best for {player}.", moves=series(moves), player=player)
    if len(equal) > 1 or root.skipped:
        return say("A best move for {player} is {move}.", player=player, move=moves[0])
    return say("The best move for {player} is {move}.", player=player, move=moves[0])
