"""The write-up of backtracking: its tree, the domains after each assignment, and the scores behind each choice."""

from collections.abc import Mapping

from renderers.document import Block, Figure, Paragraph, Result, Step, Steps, Strong, Table, Text, plain
from renderers.document.phrases import words
from runner.exercise.answer import Context
from runner.exercise.prose import counted, joined, line, para, say, sentences, series
from runner.exercise.shortening import MOST_ITEMS, MOST_TERMS, first_few
from runner.topics.csp.algorithms.backtracking import Attempt, Backtracking, Choice
from runner.topics.csp.algorithms.network import Assignment
from runner.topics.csp.algorithms.propagation import Removal
from runner.topics.csp.problem import Csp
from runner.topics.csp.problem.notation import side_by_side
from runner.topics.csp.working import tables
from runner.topics.csp.working.growth import tree_of

_SHORT_TABLE = 12
_HALF_A_LINE = 46
_SCORES = {"mrv": "Legal values (MRV)", "degree": "Degree"}
_OPENINGS = {
    "forward": "Before the first choice, forward checking leaves {domains}.",
    "ac3": "Before the first choice, AC-3 leaves {domains}.",
    "singleton": "Before the first choice, checking forward from the domains of one value leaves {domains}.",
}


class BacktrackingWriteUp:
    def __init__(self, problem: Csp, given: Assignment, search: Backtracking, steps: int) -> None:
        self.problem = problem
        self.notation = problem.notation
        self.given = given
        self.search = search
        self.attempts = search.attempts[:steps]
        self.unassigned = [variable for variable in problem.network.variables if variable not in given]
        self.columns = tables.DomainColumns(problem, self.unassigned)
        self.infers = search.strategy.inference != "none"
        self.firsts: dict[Choice, int] = {}
        """The step at which each choice is made."""
        for attempt in self.attempts:
            self.firsts.setdefault(attempt.choice, attempt.number)

    def write_up(self, context: Context) -> list[Block]:
        blocks = [*tables.unary(self.notation, self.search.opening.unary, context), *self._opening()]
        if self.attempts:
            figure = tree_of(self.problem, self.given, self.search, self.attempts)
            steps = [*map(self._step, self.attempts)]
            scores = self._scores_explained()
            notation = sentences(
                self.columns.caption() if self.infers else "",
                scores and sentences(say("The scores behind each choice."), scores),
            )
            blocks.append(Steps(figure, steps, [self._trace(), *self._choices()], notation=notation))
            if left_out := self.search.assignments - len(self.attempts):
                blocks.append(para("The search goes on for another {steps}.", steps=counted(left_out, "step")))
        return [*blocks, *self._board(context), self._result()]

    def _board(self, context: Context) -> list[Block]:
        if not self.problem.board or not (solution := self.search.solution):
            return []
        if first := context.shown_earlier(("solution", self.problem, *solution.values())):
            return [para("The solution is the one drawn in question {label}.", label=first)]
        picture = self.problem.board.solved(solution, self.problem.clues | self.given)
        return [Figure(picture, say("The solution."), line("The board, as the answer fills it."))]

    def _opening(self) -> list[Block]:
        opening = self.search.opening
        before = {removal.variable: removal.left for removal in opening.unary}
        changed = [x for x in self.unassigned if opening.domains[x] != before.get(x, self.problem.network.domains[x])]
        strategy = self.search.strategy
        if not self.infers or not strategy.first_pass or opening.failure:
            return []
        if not changed:
            return [para("Before the first choice, AC-3 removes nothing.")] if strategy.inference == "ac3" else []
        domains = tables.members(self.notation, opening.domains, changed)
        return [para(_OPENINGS[strategy.inference], domains=domains)]

    def _head(self) -> list[Text]:
        return [words("Step"), words("Assignment"), *(self.columns.head() if self.infers else []), words("Outcome")]

    def _trace(self) -> Table:
        rows: list[list[Text]] = []
        if self.infers and self.columns.variables:
            start = self.search.opening.domains
            rows.append(["", words("Start"), *self.columns.row(start, start, {}), ""])
        for attempt in self.attempts:
            domains = self.columns.row(attempt.before, attempt.domains, attempt.assignment) if self.infers else []
            setting = self.notation.setting(attempt.variable, attempt.value)
            outcome = [self._through(attempt, "goes on from {variables}"), self._outcome(attempt)]
            rows.append([str(attempt.number), setting, *domains, joined(filter(None, outcome), "; ")])
        if not self.infers:
            across = 2 if len(rows) > _SHORT_TABLE and max(len(plain(row)) for row in rows) <= _HALF_A_LINE else 1
            caption = say("Each assignment is checked against those before it.")
            return Table(self._head() * across, side_by_side(rows, across), caption, "rll" * across)
        explained = sentences(say("The domains after each assignment and its inference."), self.columns.caption())
        return Table(self._head(), rows, explained, "rl" + self.columns.align())

    def _through(self, attempt: Attempt, template: str) -> Text:
        return say(template, variables=self.notation.variables(attempt.singletons)) if attempt.singletons else ""

    def _back_to(self, attempt: Attempt) -> int | None:
        """After a dead end: the nearest variable that still has a value to try."""
        step: Attempt | None = attempt
        while step and step.value == step.choice.values[-1]:
            step = step.parent
        return step.variable if step else None

    def _outcome(self, attempt: Attempt) -> Text:
        failure = attempt.failure
        if not failure:
            return Strong(words("solution")) if len(attempt.assignment) == len(attempt.domains) else ""
        if isinstance(failure, Removal):
            variable = self.notation.variable(failure.variable)
            constraints = self.notation.constraints(failure.constraints)
            cause = say("{variable} is emptied by {constraints}", constraints=constraints, variable=variable)
        else:
            cause = say("breaks {constraint}", constraint=self.notation.constraint(failure))
        back_to = self._back_to(attempt)
        if back_to is None:
            return say("{cause}; nothing is left to try", cause=cause)
        if back_to == attempt.variable:
            return cause
        return say("{cause}; back to {variable}", cause=cause, variable=self.notation.variable(back_to))

    def _scores(self, scores: Mapping[int, int], rule: str) -> Text:
        """The best are bold. Of many, only the better ones are listed."""
        ranked = sorted(scores, key=scores.__getitem__, reverse=rule == "degree")
        entries: list[Text] = []
        for variable in sorted(ranked[:MOST_TERMS]):
            text = f"{self.notation.names[variable]}:\xa0{scores[variable]}"
            entries.append(Strong(text) if scores[variable] == scores[ranked[0]] else text)
        return joined([*entries, *["…"] * (len(ranked) > MOST_TERMS)])

    def _ruled_out(self, choice: Choice) -> Text:
        return joined(first_few(choice.values, lambda v: f"{self.notation.text(v)}\xa0({choice.ruled_out[v]})"))

    def _scores_explained(self) -> Text:
        if not self.search.strategy.select:
            return ""
        return say("The best are bold, and a tie goes to the next rule or else to the first.")

    def _choices(self) -> list[Block]:
        strategy = self.search.strategy
        rows: list[list[Text]] = []
        for choice, number in self.firsts.items():
            scores = [self._scores(choice.scores.get(rule, {}), rule) or "–" for rule in strategy.select]
            ruled_out = [self._ruled_out(choice) if choice.ruled_out else "–"] * strategy.lcv
            if choice.scores or choice.ruled_out:
                rows.append([str(number), *scores, self.notation.variable(choice.variable), *ruled_out])
        head = [words("Step"), *(words(_SCORES[rule]) for rule in strategy.select), words("Variable")]
        head += [words("Values (LCV)")] * strategy.lcv
        caption = sentences(
            say("The scores behind each choice."),
            self._scores_explained(),
            say("Values are in the order tried, each with how many others it rules out.") if strategy.lcv else "",
        )
        return [Table(head, rows, caption, "r")] if rows else []

    def _step(self, attempt: Attempt) -> Step:
        choice = attempt.choice
        told: list[Text] = []
        if self.firsts[choice] == attempt.number:
            for rule, scores in choice.scores.items():
                told.append(say("{rule}: {scores}.", rule=words(_SCORES[rule]), scores=self._scores(scores, rule)))
            if choice.ruled_out:
                variable = self.notation.variable(choice.variable)
                template = "The values of {variable}, with how many others each rules out: {scores}."
                told.append(say(template, variable=variable, scores=self._ruled_out(choice)))
        told.append(say("Try {setting}.", setting=self.notation.setting(attempt.variable, attempt.value)))
        told.append(
            self._through(attempt, "Checking goes on from each domain that is reduced to one value: {variables}.")
        )
        if attempt.failure:
            told.append(tables.cause(self.notation, attempt.failure))
            back_to = self._back_to(attempt)
            if back_to is not None and back_to != attempt.variable:
                told.append(say("Go back to {variable}.", variable=self.notation.variable(back_to)))
        elif len(attempt.assignment) == len(attempt.domains):
            told.append(say("That completes a solution."))
        domains = self.columns.row(attempt.before, attempt.domains, attempt.assignment)
        table = Table(self.columns.head(), [domains], align=self.columns.align())
        return Step([Paragraph(sentences(*told)), *[table] * self.infers], node=str(attempt.number))

    def _result(self) -> Block:
        search = self.search
        none = Strong(say("no solution"))
        if failure := search.opening.failure:
            template = "{cause} So there is {verdict}, and no assignment is tried."
            return Result([para(template, cause=tables.cause(self.notation, failure), verdict=none)])
        if search.solution is None:
            template = "There is {verdict} with this assignment." if self.given else "There is {verdict}."
            verdict = para(template, verdict=none)
        elif not self.unassigned:
            return Result([para("Every variable is assigned already, and that is a solution.")])
        else:
            found = {variable: search.solution[variable] for variable in self.unassigned}
            verdict = para("The solution found is {solution}.", solution=self.notation.assignment(found))
        work = para(
            "The search tries {assignments}: {tried}. It meets {dead_ends}.",
            assignments=counted(search.assignments, "assignment"),
            dead_ends=counted(search.dead_ends, "dead end") if search.dead_ends else words("no dead end"),
            tried=self._tried(),
        )
        return Result([verdict, work])

    def _tried(self) -> Text:
        settings: list[Text] = [self.notation.setting(*pair) for pair in self.search.tried[:MOST_ITEMS]]
        more = self.search.assignments - len(settings)
        return series([*settings, line("{count} more", count=f"{more:,}")]) if more else joined(settings)
