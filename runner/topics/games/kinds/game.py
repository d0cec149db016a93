"""Any game for two, from its rules."""

from dataclasses import field
from fractions import Fraction
from functools import cached_property

from pydantic import Field

from renderers.document import Block, Table, Text
from renderers.frozen import frozen
from renderers.maths import equation
from runner.basics.numbers import Number
from runner.exercise.answer import Context
from runner.exercise.numerals import Numerals
from runner.exercise.prose import para, say, series
from runner.expressions import rule_tables
from runner.expressions.applicable_rules import ApplicableRules, refuse_same_names
from runner.expressions.compiled_successors import Children, compiled_successors
from runner.expressions.expression import Expression, Scope
from runner.expressions.formulas import formula, variable, worked
from runner.expressions.operations import Value, show
from runner.expressions.states import Bound, RuleKeys, RulesKind, State, StateRule, Variables, compile_each
from runner.reading.ambiguity import ambiguous
from runner.reading.errors import Faults, Place, SpecError, quoted
from runner.reading.model import Name, Source
from runner.reading.nodes import Scalar
from runner.topics.games.algorithms.values import Depth, Option, Turn, below, is_leaf
from runner.topics.games.problem import GameProblem, chances_fault
from runner.topics.games.problem.value_format import ValueFormat

_OTHER: dict[Value, Value] = {"MAX": "MIN", "MIN": "MAX"}
_MOST_LOOKED_AT = 3000


class ChanceKeys(RuleKeys):
    """An outcome of a move's `chance`."""

    p: Source | None = Field(
        None, description="An expression for its probability. Leave it out everywhere for equal chances."
    )


class MoveKeys(RuleKeys):
    """A move of a `game`."""

    chance: dict[Name, ChanceKeys] = Field(
        {}, description="In place of `then`: the outcomes that may follow, by title."
    )


class GameKeys(RulesKind):
    """Any game for two, from its rules. `turn` is `MAX` or `MIN`, and passes after each move unless `then` sets it."""

    moves: dict[Name, MoveKeys] = Field(min_length=1, description="The moves by title, in order.")
    over: Source = Field(description="True when the game has ended.")
    value: Source = Field(description="What a finished game is worth to MAX.")
    evaluation: Source | None = Field(
        None, description="The value of a position at the depth limit. The default is `value`."
    )

    def build(self) -> "RuleGame":
        return RuleGame(self)


class ChanceOutcome(StateRule):
    def __init__(self, title: Scalar, keys: ChanceKeys, scope: Scope) -> None:
        super().__init__(title, keys, scope)
        self.p = Expression(keys.p, self.scope, "number") if keys.p else None


class Move(StateRule):
    def __init__(self, title: Scalar, keys: MoveKeys, scope: Scope) -> None:
        super().__init__(title, keys, scope)
        self.chance = keys.key_place("chance")
        if keys.chance and keys.then:
            raise SpecError(self.chance, "a move has 'then' or 'chance', not both; put the changes in each outcome")
        self.outcomes: list[ChanceOutcome] = compile_each(keys, "chance", ChanceOutcome, self.scope)
        self.applicable = ApplicableRules(self.outcomes)
        if len({outcome.p is None for outcome in self.outcomes}) > 1:
            raise SpecError(self.chance, "give 'p' for every outcome, or for none if they are equally likely")


@frozen
class Pending:
    """A move has been chosen, and chance is yet to settle it."""

    state: State
    name: str
    move: Move = field(compare=False)
    bound: Bound = field(compare=False)


def _settled(position: State | Pending) -> State:
    return position.state if isinstance(position, Pending) else position


def _passed(state: State) -> State:
    """The same state, with the other player to move."""
    return *state[:-1], _OTHER[state[-1]]


def _after(rule: StateRule, state: State, bound: Bound, passed: State) -> State:
    after = rule.apply(state, bound, passed)
    if after[-1] not in _OTHER:
        message = f"'turn' must be MAX or MIN, but becomes {show(after[-1])} at {rule.scope.describe(state)}"
        raise SpecError(rule.changes["turn"].node.place, message)
    return after


class RuleGame(GameProblem):
    def __init__(self, keys: GameKeys) -> None:
        self.variables = variables = Variables(keys, {"turn": "MAX"}, ["MAX", "MIN"])
        self.start = variables.start
        with Faults() as faults:
            with faults.catch():
                self.moves = variables.rules(keys, "moves", Move)
            with faults.catch():
                self.over = Expression(keys.over, variables.scope, "truth")
            with faults.catch():
                self.final = Expression(keys.value, variables.scope, "number")
            with faults.catch():
                self.estimate = Expression(keys.evaluation or keys.value, variables.scope, "number")
        self.has_evaluation = keys.evaluation is not None
        self.lists_values = keys.show is None and len(variables.declared) > 1
        self.has_chance = any(move.outcomes for move in self.moves)
        self.numerals = Numerals.typed_in(keys.node())
        self.bulk = variables.bulk(self.moves)
        self.applicable = ApplicableRules(self.moves)
        self._names_differ = self.applicable.names_always_differ(self.start)

    def turn(self, state: State | Pending) -> Turn:
        if isinstance(state, Pending):
            return Turn.CHANCE
        return Turn.OVER if self.over.evaluate(state) else Turn.MAX if state[-1] == "MAX" else Turn.MIN

    def options(self, state: State | Pending) -> list[Option]:
        if isinstance(state, Pending):
            return self._outcomes(state)
        return self._at_once(state) or self.rule_by_rule(state)

    @cached_property
    def _at_once(self) -> Children:
        if self.has_chance:
            return self.rule_by_rule
        passing = {"turn": _OTHER}
        return compiled_successors(
            self.variables, self.moves, self.rule_by_rule, names_differ=self._names_differ, alternating=passing
        )

    def rule_by_rule(self, state: State) -> list[Option]:
        if not (found := self.applicable.possible(state)):
            message = f"no move is possible at {self.variables.scope.describe(state)}, yet the game is not over"
            raise SpecError(self.over.source.place, f"{message}; widen 'over', or add a move such as 'pass'")
        if not self._names_differ:
            refuse_same_names(found, state)
        passed = _passed(state)
        return [
            (name, Pending(state, name, move, bound) if move.outcomes else _after(move, state, bound, passed), 1)
            for move, name, bound in found
        ]

    def _outcomes(self, pending: Pending) -> list[Option]:
        state = pending.state
        refuse_same_names(found := pending.move.applicable.possible(state, pending.bound), state)
        chances = [rule.p.evaluate(state, bound) if rule.p else Fraction(1, len(found)) for rule, _, bound in found]
        if fault := chances_fault(chances):
            raise SpecError(
                pending.move.chance, f"after {quoted(pending.name)} at {self.variables.scope.describe(state)}, {fault}"
            )
        passed = _passed(state)
        return [
            (name, _after(rule, state, bound, passed), p) for (rule, name, bound), p in zip(found, chances, strict=True)
        ]

    def value(self, state: State | Pending) -> Number:
        return self._formula(state).evaluate(_settled(state))  # type: ignore[no-any-return]

    def _formula(self, state: State | Pending) -> Expression:
        return self.final if self.turn(state) is Turn.OVER else self.estimate

    def label(self, state: State | Pending) -> list[str]:
        return self.variables.label(_settled(state))

    def brief_label(self, state: State | Pending) -> list[str]:
        """The names of several variables would crowd out the tree, so its caption gives them."""
        return [", ".join(map(show, _settled(state)[:-1]))] if self.lists_values else self.label(state)

    def notation(self) -> Text:
        if not self.lists_values:
            return super().notation()
        names = series(map(variable, self.variables.declared))
        return say("With each node are the values of {variables}.", variables=names)

    def fingerprint(self, state: State | Pending) -> str:
        return self.variables.name(_settled(state))

    def move_order(self) -> Text:
        return say("A node's children stand from the left in the order in which the moves are listed.")

    def evaluation(self, state: State | Pending, context: Context) -> list[Block]:
        used = self._formula(state)
        working = equation(worked(used, _settled(state)), ValueFormat(context.numerals).of(self.value(state)))
        template = "The formula is {formula}. With this position's values, it gives {working}."
        return [para(template, formula=formula(used), working=working)]

    def scoring(self) -> list[Text]:
        if self.has_evaluation:
            return [say("An unfinished position is evaluated as {formula}.", formula=formula(self.estimate))]
        template = "An unfinished position is valued by the same formula as a finished one: {formula}."
        return [say(template, formula=formula(self.final))]

    def check_evaluation(self, state: State | Pending, depth: int, place: Place) -> None:
        if not self.has_evaluation and "turn" in self.final.names() and self._may_go_on(state, depth):
            message = "an unfinished position would be valued by 'value', which goes by whose turn it is"
            advice = "add an 'evaluation' to the problem, such as 0, or the same formula as 'value'"
            ambiguous(place, self.final.source, f"{message}; {advice}")

    def _may_go_on(self, state: State | Pending, depth: int) -> bool:
        """False only if every line of play is seen to end within so many moves."""
        waiting: list[tuple[State | Pending, Depth]] = [(state, depth)]
        for position, left in waiting:
            try:
                if (turn := self.turn(position)) is Turn.OVER:
                    continue
                if is_leaf(turn, left) or len(waiting) > _MOST_LOOKED_AT:
                    return True
                waiting += [(child, below(turn, left)) for _, child, _ in self.options(position)]
            except SpecError:  # a rule may fail in a position that the question never visits
                return True
        return False

    def givens(self) -> list[Text]:
        sets_turn = any("turn" in rule.changes for move in self.moves for rule in (move, *move.outcomes))
        return [
            say("Two players, MAX and MIN, take turns, and MAX starts."),
            say("The turn passes after a move unless the move sets it.")
            if sets_turn
            else say("The turn passes after every move, the last too."),
            *self.variables.facts(),
            say("The game is over when {over}.", over=formula(self.over)),
            say("Its value to MAX is then {value}.", value=formula(self.final)),
        ]

    def exhibits(self) -> list[Block]:
        rows: list[list[Text]] = []
        for move in self.moves:
            for row in rule_tables.rows(move, self.start):
                chances = [
                    _chance(outcome, each)
                    for outcome in move.outcomes
                    for each in rule_tables.rows(outcome, self.start, row.bound)
                ]
                first, *others = chances or [row.effect()]
                rows += [[row.heading(), row.when() or say("always"), first], *(["", "", other] for other in others)]
        caption = say("The moves, in order. A move's changes are made at once, from the old values.")
        return [Table([say("Move"), say("Possible when"), say("Effect")], rows, caption), *self.variables.shorthand()]


def _chance(outcome: ChanceOutcome, row: rule_tables.RuleRow) -> Text:
    facts = {"outcome": row.heading(), "condition": row.when(), "effect": row.effect()}
    if outcome.p:
        facts["p"] = row.formula(outcome.p)
    template = {
        (False, False): "Outcome {outcome}, with equal probability: {effect}",
        (False, True): "Outcome {outcome}, with probability {p}: {effect}",
        (True, False): "Outcome {outcome} if {condition}, with equal probability: {effect}",
        (True, True): "Outcome {outcome} if {condition}, with probability {p}: {effect}",
    }[bool(facts["condition"]), "p" in facts]
    return say(template, **facts)
