"""The number of solutions."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from renderers.document import Block, Figure, Paragraph, Strong, Table, Text
from renderers.document.phrases import words
from renderers.maths import Math, chain, equation, linear
from renderers.pictures import Gallery, Tree, TreeNode
from runner.exercise.answer import Answer, Context
from runner.exercise.form import Cell, CellType, Form
from runner.exercise.prose import agree, counted, line, para, result, say, sentences
from runner.exercise.shortening import MOST_TERMS, total
from runner.topics.csp.algorithms.counting import Counting, Tally, total_of
from runner.topics.csp.algorithms.network import Assignment
from runner.topics.csp.asks._common import CspQuestion
from runner.topics.csp.problem import Csp
from runner.topics.csp.working import tables

_MOST_NODES = 16
_MOST_LINES = 8
_MOST_SOLUTIONS = 12
_MOST_COLUMNS = 12


class CountSolutions(CspQuestion):
    """How many solutions there are, counted by cases. The key lists them if they are few. Answer: `solutions`."""

    subject = "Number of solutions"
    headlines = ("solutions",)
    differences: ClassVar[Mapping[str, str]] = {"solutions": "the number of solutions is {new}, not {old}"}
    advice = "assign some variables, or split a wide constraint into narrower ones"
    prompt_suffices = True
    computed_by = (Counting,)

    def wording(self, problem: Csp) -> Text:
        if self.own_assignment(problem):
            return say("In how many ways can the assignment below be completed to a solution?")
        return say("How many solutions are there?")

    def form(self, problem: Csp) -> Form:
        return Form([Cell(("solutions",), CellType.NUMBER, say("Solutions"))], {"solutions": 1}, lines=6)

    def answer(self, problem: Csp, context: Context) -> Answer:
        counting = Counting(problem.network, self.given(problem), context.budget)
        working = _Working(problem, counting)
        return Answer({"solutions": counting.total}, lambda: working.write_up(context), sketch=working.sketch)


class _Working:
    def __init__(self, problem: Csp, counting: Counting) -> None:
        self.problem = problem
        self.notation = problem.notation
        self.counting = counting

    def write_up(self, context: Context) -> list[Block]:
        counting = self.counting
        blocks = tables.unary(self.notation, counting.opening.unary, context)
        if counting.opening.failure:
            blocks.append(Paragraph(tables.cause(self.notation, counting.opening.failure)))
        elif counting.parts is None:
            blocks.append(self._emptied(counting.start.index(0)))
        elif not counting.parts:
            blocks.append(para("Every variable is assigned, and no constraint is broken."))
        else:
            blocks += [Paragraph(self._method()), self._figure(counting.parts), *self.sketch()]
        solutions = self._solutions()
        return [*blocks, *self._listed(solutions), self._result(solutions)]

    def sketch(self) -> list[Block]:
        """The arithmetic at the top of the tree."""
        _, parts = self._forced(self.counting.parts)
        if not parts or (len(parts) == 1 and not parts[0].cases):
            return []
        if len(parts) > 1:
            template = "The variables fall into {parts} that share no constraint, so the counts multiply: {product}."
            product = _product(parts) if len(parts) <= MOST_TERMS else total_of(parts)
            return [para(template, parts=counted(len(parts), "part"), product=product)]
        variable = self.notation.variable(parts[0].variable)
        return [para("The cases of {variable} add up: {sum}.", variable=variable, sum=_sum(parts[0]))]

    def _emptied(self, variable: int) -> Block:
        if variable in self.counting.given:
            setting = self.notation.setting(variable, self.counting.given[variable])
            return para("No values of the other variables satisfy the constraints with {setting}.", setting=setting)
        template = "Striking out the values with which a constraint cannot hold leaves none for {variable}."
        return para(template, variable=self.notation.variable(variable))

    def _method(self) -> Text:
        counting = self.counting
        bounds = (
            "Strike out too each value with which a sum or an inequality is out of reach, whatever the others take."
        )
        start = [counting.domain(variable, mask) for variable, mask in enumerate(counting.start)]
        narrowed = [x for x, domain in enumerate(start) if len(domain) < len(counting.values[x])]
        domains = tables.members(self.notation, start, narrowed, most=_MOST_COLUMNS)
        return sentences(
            say("Count by cases, each time of a variable with the fewest values left."),
            say("After each choice, strike out the values that clash with it."),
            say(bounds) if counting.sums else "",
            say("Before the first case, that leaves {domains}.", domains=domains) if narrowed else "",
        )

    def _forced(self, parts: Sequence[Tally] | None) -> tuple[list[str], list[Tally] | None]:
        """The variables that have one value left, one after another, and the parts that then remain."""
        if parts is None:
            return [], None
        forced = []
        remaining = []
        waiting = list(parts)
        for tally in waiting:
            if tally.choices.bit_count() > 1:
                remaining.append(tally)
                continue
            ((value, left),) = self.counting.cases(tally)
            forced.append(self.notation.label(tally.variable, value))
            if left is None:
                return forced, None
            waiting += left
        return forced, remaining

    def _node(self, opening: list[str], parts: Sequence[Tally] | None) -> tuple[TreeNode, list[Tally]]:
        """A case, and the parts that are still to be told of."""
        forced, remaining = self._forced(parts)
        rows = [", ".join(forced[i : i + 2]) for i in range(0, len(forced), 2)]
        lines = [*opening, *(line("so {values}", values=row) for row in rows[:1]), *rows[1:]]
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES - 1 :] = ["…"]
        if remaining is None:
            return TreeNode(lines, value="0", dashed=True), []
        node = TreeNode(lines, value=f"{total_of(remaining):,}")
        if any(each.cases for each in remaining) or len(remaining) > _MOST_LINES:
            return node, remaining
        node.lines = [*lines, *map(self._free, remaining)]
        if len(remaining) > 1:
            node.value = linear(_product(remaining))
        return node, []

    def _free(self, tally: Tally) -> str:
        domain = self.counting.domain(tally.variable, tally.choices)
        return f"{self.notation.names[tally.variable]} ∈ {self.notation.domain(domain, most=6)}"

    def _children(self, parts: Sequence[Tally]) -> list[tuple[TreeNode, list[Tally]]]:
        if len(parts) == 1:
            cases = self.counting.cases(parts[0])
            return [self._node([self.notation.label(parts[0].variable, value)], left) for value, left in cases]
        names = self.notation.names
        return [
            self._node([line("the part with {variable}", variable=names[each.variable])] * bool(each.cases), [each])
            for each in parts
        ]

    def _figure(self, parts: Sequence[Tally]) -> Figure:
        """Level by level, as far as there is room."""
        root, remaining = self._node([words("start")], parts)
        level = [(root, remaining)] if remaining else []
        size = 1
        while level:
            size += sum(len(left) if len(left) > 1 else len(left[0].cases) for _, left in level)
            if size > _MOST_NODES:
                break
            below = []
            for node, left in level:
                children = self._children(left)
                node.children = [child for child, _ in children]
                if len(left) > 1:
                    node.value = linear(_product(left))
                elif len(children) <= _MOST_LINES:
                    node.value = linear(_sum(left[0]))
                below += [(child, rest) for child, rest in children if rest]
            level = below
        caption = sentences(
            say("Each box holds a case, the values that it forces, and its number of solutions."),
            say("Deeper cases are counted in the same way, but not drawn.") if level else "",
        )
        legend = [(TreeNode([""], dashed=True), words("a domain is emptied"))]
        alt = line("A tree of cases, with the number of solutions in each.")
        return Figure(Tree(root, legend if any(node.dashed for node in root.walk()) else [], low=True), caption, alt)

    def _solutions(self) -> list[Assignment]:
        """In order, if they are few."""
        if self.counting.total > _MOST_SOLUTIONS:
            return []
        domains = self.problem.network.domains
        found = [
            dict(sorted((each | self.counting.given).items())) for each in self.counting.solutions(self.counting.parts)
        ]
        return sorted(found, key=lambda solution: [domains[x].index(value) for x, value in solution.items()])

    def _listed(self, solutions: Sequence[Assignment]) -> list[Block]:
        caption = say(agree(len(solutions), "The solution.", "The solutions."))
        if solutions and (board := self.problem.board):
            items = [
                (board.solved(each, self.problem.clues | self.counting.given, headed=False), ()) for each in solutions
            ]
            return [Figure(Gallery(items), caption, line("A board for each solution."))]
        variables = [x for x in self.problem.network.variables if x not in self.counting.given]
        if len(solutions) < 2 or len(variables) > _MOST_COLUMNS:
            return []
        rows = [[self.notation.text(each[x]) for x in variables] for each in solutions]
        return [Table([*map(self.notation.variable, variables)], rows, caption, "c" * len(variables))]

    def _result(self, solutions: Sequence[Assignment]) -> Block:
        count = self.counting.total
        verdict = Strong(counted(count, "solution") if count else words("no solution"))
        found = {x: value for x, value in solutions[0].items() if x not in self.counting.given} if count == 1 else {}
        if found:
            return result("There is {count}: {solution}.", count=verdict, solution=self.notation.assignment(found))
        return result("There are {count}." if count > 1 else "There is {count}.", count=verdict)


def _sum(tally: Tally) -> Math:
    return equation(total([*map(total_of, tally.cases)]), tally.total)


def _product(parts: Sequence[Tally]) -> Math:
    return equation(chain("·", [each.total for each in parts]), total_of(parts))
