"""Forward and backward chaining over definite clauses."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice, product
from typing import Annotated, Any, ClassVar

from pydantic import Field

from renderers.document import Block, Text, plain
from runner.basics.budget import Budget
from runner.exercise.answer import Answer, AnyOf, Context
from runner.exercise.follow_through import Path, Rule
from runner.exercise.form import Cell, CellType, Form, Grid, Piece
from runner.exercise.prose import say, sentences, series
from runner.exercise.question import Question
from runner.logic import notation
from runner.logic.sentences import atoms_in
from runner.logic.syntax import read_sentence
from runner.logic.terms import Bindings, CompoundTerm, TermTooLarge, compound, constants_among, spelled, variables_in
from runner.reading.errors import SpecError, warn
from runner.reading.model import Flag, OneOf, Source
from runner.topics.logic.algorithms.backward import BackwardChainer
from runner.topics.logic.algorithms.forward import Closure, forward_chain
from runner.topics.logic.algorithms.rules import answers_to
from runner.topics.logic.asks._common import free_variables_convention
from runner.topics.logic.forms.rounds import Rounds
from runner.topics.logic.parsing.unquantified import check_used_like_variables
from runner.topics.logic.parsing.vocabulary import check_names
from runner.topics.logic.problem import Knowledge
from runner.topics.logic.working import chaining, goal_trees, programs

_MOST_ROUNDS = 12
_MOST_NAMES = 2000
_MOST_GOALS = 1000


class Chain(Question[Knowledge]):
    """Forward chaining round by round, or backward chaining as a goal tree. The knowledge must be definite clauses.

    Answer: `entailed` (null without a query) and, if the query has variables, `answers`: their distinct bindings,
    sorted. Forward chaining adds `rounds`: the new facts of each, sorted. Backward chaining adds `tree`: its first
    1,000 goals in the order taken up, each with its `goal` and `depth`.
    """

    headlines = ("entailed", "answers", "rounds")
    differences: ClassVar[Mapping[str, str]] = {
        "entailed": "whether the query follows goes from {old} to {new}",
        "answers": "the answers go from {old} to {new}",
        "rounds": "the new facts of each round go from {old} to {new}",
    }
    advice = "use fewer facts, or look for a rule that builds ever larger terms"

    direction: Annotated[str, OneOf("forward", "backward")] = Field("forward", description="Which way to chain.")
    query: Source | None = Field(
        None, description="An atom, whose variables are asked for. Going forward it is optional."
    )
    stop_at_query: Flag = Field(
        False, description="Whether forward chaining stops after the first round that answers the query."
    )
    prolog: Flag = Field(False, description="Whether the key lists the clauses in Prolog, and attaches the program.")

    @property
    def _query(self) -> CompoundTerm | None:
        if self.query is None:
            return None
        atom = read_sentence(self.query).sentence
        if not isinstance(atom, CompoundTerm):
            message = (
                "chaining needs a query that is one atom, such as Likes(Ann, ?x); 'ask: entails' takes any sentence"
            )
            raise SpecError(self.query.place, message)
        return atom

    def check(self, problem: Knowledge) -> None:
        problem.check_definite()
        asked = [read_sentence(self.query)] if self.query else []
        check_used_like_variables(problem.written, asked)
        if self.query and self._query:
            check_names(problem.written, asked)
        elif self.direction == "backward":
            raise SpecError(self.place("direction"), "backward chaining starts from a 'query'; add one")
        elif self.stop_at_query:
            raise SpecError(self.place("stop_at_query"), "there is no 'query' to stop at; add one")

    def subject_for(self, problem: Knowledge) -> str:
        return "Forward chaining" if self.direction == "forward" else "Backward chaining"

    def wording(self, problem: Knowledge) -> Text:
        if self.direction == "forward":
            task = say("Run forward chaining on KB, and list the new facts of each round.")
        else:
            task = say("Run backward chaining on KB, and draw the goal tree.")
        if (query := self._query) is None:
            return task
        if query.ground:
            return sentences(task, say("Does {query} follow?", query=notation.term(query)))
        asked = series(map(notation.term, variables_in([query])))
        return sentences(
            task, say("For which {variables} does {query} follow?", variables=asked, query=notation.term(query))
        )

    def specifics(self, problem: Knowledge) -> list[Text]:
        method = say("Use forward chaining." if self.direction == "forward" else "Use backward chaining.")
        return [method, say("The query is {query}.", query=notation.term(self._query))] if self._query else [method]

    def conventions(self, problem: Knowledge) -> list[Text]:
        if self.direction == "backward":
            own = [
                say("Backward chaining tries the sentences in their order, and a rule's premises from left to right."),
                say(
                    "A goal with no variable is left once it is proved, and a goal that comes up again is not expanded."
                ),
            ]
        elif self.stop_at_query:
            own = [say("A round uses only the facts known at its start. Stop once a round answers the query.")]
        else:
            own = [say("A round uses only the facts known at its start. Go on until a round adds nothing.")]
        return [*free_variables_convention(problem.sentences), *own]

    def form(self, problem: Knowledge) -> Form:
        query = self._query
        cells = [Cell(("entailed",), CellType.TRUTH, say("Does it follow?"))] if query else []
        if query and not query.ground:
            asked = series(map(notation.term, variables_in([query])))
            single = len(variables_in([query])) == 1
            names = notation.literal_names(_constants(problem), [True]) if single else {}
            cells.append(Cell(("answers",), CellType.SET, say("Values of {variables}", variables=asked), names))
        marks = {cells[-1].key: 1} if cells else {}
        if self.direction == "backward":
            tree = Cell(("tree",), CellType.TEXT, say("Goal tree"))
            return Form([tree, *cells], {"tree": 3} | marks, lines=min(8 + len(problem.rules), 20))
        return Form([self._rounds(problem), *cells], {"rounds": 3} | marks)

    def _row_count(self, problem: Knowledge) -> int:
        """One for each predicate that is concluded, and more if the rules may feed each other with new arguments."""
        concluded = {rule.conclusion.name for rule in problem.rules if rule.premises}
        feeds_back = any(not atom.ground and atom.name in concluded for rule in problem.rules for atom in rule.premises)
        facts = sum(not rule.premises for rule in problem.rules)
        return self.rows or min(len(concluded) + 1 + facts // 2 * feeds_back, _MOST_ROUNDS)

    def _rounds(self, problem: Knowledge) -> Piece:
        concluded = {rule.conclusion.name: len(rule.conclusion.arguments) for rule in problem.rules if rule.premises}
        constants = _constants(problem)
        few = sum(len(constants) ** arity for arity in concluded.values()) <= _MOST_NAMES
        atoms = [
            compound(name, arguments)
            for name, arity in (concluded.items() if few else ())
            for arguments in product(constants, repeat=arity)
        ]
        names = notation.literal_names(atoms, [True])
        rows: list[list[Text | Cell]] = [
            [str(number), Cell(("rounds", number), CellType.SET, say("Round {number}", number=number), names)]
            for number in range(1, self._row_count(problem) + 1)
        ]
        return Grid([say("Round"), say("New facts")], rows, say("You may not need every row."))

    def algorithms(self, problem: Knowledge) -> list[Any]:
        return [forward_chain if self.direction == "forward" else BackwardChainer]

    def _forward(self, problem: Knowledge, budget: Budget) -> Closure:
        try:
            return forward_chain(problem.rules, budget, self._query if self.stop_at_query else None)
        except TermTooLarge as reason:
            if self.query and not self.stop_at_query:
                raise TermTooLarge(f"{reason}, or add 'stop_at_query: true'") from None
            raise

    def _derivations(self, problem: Knowledge) -> Iterator[tuple[Path, Rule]]:
        rounds = Rounds(problem.rules, _constants(problem), self._row_count(problem))
        yield from rounds.rules()
        if query := self._query:
            yield from rounds.conclusions(
                lambda fact: _entries(answers_to(query, [fact]))["answers",], self.stop_at_query
            )

    def answer(self, problem: Knowledge, context: Context) -> Answer:
        query = self._query
        if query and self.direction == "backward":
            trees = BackwardChainer(problem.rules, context.budget).passes(query)
            answers = answers_to(query, trees[-1].answers)
            goals = islice(trees[-1].walk(), _MOST_GOALS)
            tree = [{"goal": spelled(goal.atom), "depth": depth} for goal, depth in goals]
            found = Answer(
                _data(query, answers) | {"tree": tree},
                lambda: [*goal_trees.working(trees, context), chaining.result(query, answers)],
                entries=lambda: {("tree",): spelled(query)} | _entries(answers),
                sketch=lambda: goal_trees.sketch(trees[-1], self.asked_form(problem).lines),
            )
        else:
            closure = self._forward(problem, context.budget)
            answers = answers_to(query, closure.facts()) if query else []
            rounds = [[spelled(firing.fact) for firing in firings] for firings in closure.rounds]
            if self.points and not self.rows and len(rounds) > self._row_count(problem):
                warn(self.place("ask"), f"the sheet has too few rows for {len(rounds):,} rounds; set 'rows'")
            found = Answer(
                _data(query, answers) | {"rounds": rounds},
                lambda: [*chaining.working(closure), chaining.result(query, answers, closure)],
                entries=lambda: _entries(answers) | ({} if rounds else {("rounds", 1): []}),
                steps=len(rounds),
                derivations=lambda earlier: self._derivations(problem),
            )

        def write_up() -> list[Block]:
            program = programs.listing(problem.rules, query) if self.prolog else []
            return [*chaining.lettered(problem.rules), *found.write_up(), *program]

        return replace(found, write_up=write_up, leeway=lambda: {("answers",): _other_spellings(answers)})


def _constants(problem: Knowledge) -> list[CompoundTerm]:
    return constants_among(term for atom in atoms_in(problem.sentences) for term in atom.arguments)


def _data(query: CompoundTerm | None, answers: list[Bindings]) -> dict[str, Any]:
    data: dict[str, Any] = {"entailed": bool(answers) if query else None}
    if query and not query.ground:
        data["answers"] = [{name: spelled(value) for name, value in answer.items()} for answer in answers]
    return data


def _entries(answers: list[Bindings]) -> dict[Path, Any]:
    """The values of one variable are written as they are, and those of several as `(a, b)`."""
    spelt = [[spelled(value) for value in answer.values()] for answer in answers]
    return {("answers",): [each[0] if len(each) == 1 else f"({', '.join(each)})" for each in spelt]}


def _other_spellings(answers: list[Bindings]) -> AnyOf:
    """As a solution file has them, and as the key prints them."""
    stored = [", ".join(f"{name}: {spelled(value)}" for name, value in answer.items()) for answer in answers]
    braced = [plain(notation.substitution(answer)) for answer in answers]
    equated = [plain(notation.equations(answer)) for answer in answers]
    return AnyOf([stored, braced, [each[1:-1] for each in braced], equated])
