"""One generation of a genetic algorithm."""

from fractions import Fraction
from typing import Annotated

from pydantic import Field

from renderers.document import Block, Code, Paragraph, Text
from runner.exercise.answer import Answer, AnyOf, Context
from runner.exercise.follow_through import Path
from runner.exercise.form import Form
from runner.exercise.prose import joined, say, sentences
from runner.exercise.question import Question, old_to_new
from runner.exercise.random_numbers import RandomNumber, numbers_given, picking_convention
from runner.reading.errors import Faults, SpecError, quoted
from runner.reading.model import Count, Several, Source
from runner.topics.optimisation.algorithms.genetic import Mutation, mutated, offspring, roulette
from runner.topics.optimisation.forms.evolution import Breeding, evolve_form
from runner.topics.optimisation.problem import Genetic, whole_number
from runner.topics.optimisation.problem.queens import MOST_DIGITS, Queens
from runner.topics.optimisation.working import evolution

_MOST = 100
_Pair = Annotated[list[Source], Field(min_length=2, max_length=2)]
_Mutation = Annotated[list[Source], Field(min_length=2, max_length=3)]


class Evolve(Question[Genetic]):
    """Selection, one-point crossover and mutation, for one generation.

    Answer: `fitness`; `shares` of the total fitness, or null if a fitness is negative or all are 0; `parents`;
    `crossed`, the children before mutation; `children`, two for each pair; `children_fitness`. If the bits can give
    a value past the end of a range, `outside` lists the chromosomes that do, of the population and the children.
    """

    subject = "Genetic algorithm"

    population: list[Source] = Field(min_length=2, max_length=_MOST, description="The chromosomes, such as `0110`.")
    parents: list[_Pair] | None = Field(
        None, min_length=1, max_length=_MOST, description="Pairs of positions in the population, from 1."
    )
    random: list[RandomNumber] | None = Field(
        None, max_length=2 * _MOST, description="In place of `parents`: two numbers for each pair, for roulette."
    )
    cuts: Several[Count] = Field(
        min_length=1, max_length=_MOST, description="For each pair, the gene after which it is cut. 0 is no crossover."
    )
    mutations: list[_Mutation] = Field(
        [], max_length=_MOST, description="Each `[child, gene]`, from 1, with the new row after them for queens."
    )

    kinds = ("function", "queens")
    headlines = ("children", "children_fitness")
    prompt_suffices = True
    computed_by = (roulette, offspring)
    differences = old_to_new(
        children="the children",
        children_fitness="the children's fitness",
        fitness="the population's fitness",
        parents="the parents",
    )

    def check(self, problem: Genetic) -> None:
        if isinstance(problem, Queens) and problem.width > MOST_DIGITS:
            raise SpecError(self.place("ask"), f"a gene is one digit, so 'evolve' takes at most {MOST_DIGITS} queens")
        with Faults() as faults:
            for text in self.population:
                if len(text) != problem.genes or not set(text) <= set(problem.digits):
                    digits = f"{problem.genes} digits, each from {problem.digits[0]} to {problem.digits[-1]}"
                    faults.add(text.place, f"{quoted(text)} is no chromosome; one has {digits}")
            for i, cut in enumerate(self.cuts):
                if cut > problem.genes:
                    faults.add(self.place("cuts", i), f"a chromosome has only {problem.genes} genes; cut it earlier")
        if (self.parents is None) == (self.random is None):
            raise SpecError(self.place(), "give either 'parents', or 'random' to pick them by roulette")
        if self.parents and len(self.parents) != len(self.cuts):
            message = f"'cuts' needs one for each pair of parents, {len(self.parents)} in all"
            raise SpecError(self.place("cuts"), message)
        if self.random is not None and len(self.random) < 2 * len(self.cuts):
            message = f"'random' needs two numbers for each cut, {2 * len(self.cuts)} in all"
            raise SpecError(self.place("random"), message)
        if not self._breeding(problem).has_shares and self.random:
            message = "roulette needs a fitness above 0 and none below; change the function, or give 'parents'"
            raise SpecError(self.key_place("random"), message)

    def _breeding(self, problem: Genetic) -> Breeding:
        population = [*map(str, self.population)]
        positions = range(1, len(population) + 1)
        parents = [
            (whole_number(first, positions, "a parent"), whole_number(second, positions, "a parent"))
            for first, second in self.parents or ()
        ]
        fitness = [*map(problem.fitness, population)]
        numbers = (self.random or [])[: 2 * len(self.cuts)]
        has_shares = min(fitness) >= 0 and any(fitness)
        return Breeding(population, parents, numbers, self.cuts, self._mutations(problem), has_shares)

    def _mutations(self, problem: Genetic) -> list[Mutation]:
        mutations: dict[tuple[int, int], Mutation] = {}
        for i, (child, gene, *new) in enumerate(self.mutations):
            where = (
                whole_number(child, range(1, 2 * len(self.cuts) + 1), "a child"),
                whole_number(gene, range(1, problem.genes + 1), "a gene"),
            )
            if where in mutations:
                raise SpecError(self.place("mutations", i), "this gene of this child is mutated twice; remove one")
            if not new and isinstance(problem, Queens):
                raise SpecError(self.place("mutations", i), "a queen's mutation is [child, gene, new row]; add the row")
            digits = range(int(problem.digits[0]), int(problem.digits[-1]) + 1)
            mutations[where] = Mutation(*where, str(whole_number(new[0], digits, "the new value")) if new else "")
        return list(mutations.values())

    def wording(self, problem: Genetic) -> Text:
        return say("Work out one generation of the genetic algorithm: each fitness, and the children with theirs.")

    def givens(self, problem: Genetic) -> list[Block]:
        breeding = self._breeding(problem)
        members: list[Text] = [[f"{i}: ", Code(text)] for i, text in enumerate(breeding.population, 1)]
        told: list[Text] = [say("The population is {members}.", members=joined(members, "; "))]
        for pair, cut in enumerate(self.cuts, 1):
            facts = {"pair": pair, "cut": cut, "elder": 2 * pair - 1, "younger": 2 * pair}
            template = "Pair {pair} is cut after gene {cut}, and has children {elder} and {younger}."
            if breeding.parents:
                facts["first"], facts["second"] = breeding.parents[pair - 1]
                template = (
                    "Pair {pair} is {first} and {second}. "
                    "It is cut after gene {cut}, and has children {elder} and {younger}."
                )
            told.append(say(template, **facts))
        changes = []
        for child, gene, value in breeding.mutations:
            template = "gene {gene} of child {child} becomes {value}" if value else "gene {gene} of child {child} flips"
            changes.append(say(template, child=child, gene=gene, value=value))
        told.append(say("Then {changes}.", changes=joined(changes, "; ")) if changes else say("No gene mutates."))
        return [Paragraph(sentences(*told)), *([numbers_given(self.random)] if self.random else [])]

    def conventions(self, problem: Genetic) -> list[Text]:
        told = [
            *problem.coding(),
            say(
                "Genes count from 1, at the left. A pair's first child has the first parent's genes up to the cut, "
                "and then the second parent's; its second child has the others."
            ),
        ]
        if self.random:
            told += [
                say(
                    "Each parent is picked by roulette, with its share of the total fitness as its probability. "
                    "The same one may be picked again, even within a pair."
                ),
                picking_convention(say("of the population")),
            ]
        return told

    def in_decimals(self, problem: Genetic) -> bool:
        """A running total is compared with a random number, which is a decimal."""
        return bool(self.random)

    def form(self, problem: Genetic) -> Form:
        return evolve_form(problem, self._breeding(problem))

    def answer(self, problem: Genetic, context: Context) -> Answer:
        breeding = self._breeding(problem)
        context.budget.spend(problem.genes * (len(breeding.population) + 2 * len(self.cuts)))
        fitness = [*map(problem.fitness, breeding.population)]
        parents = breeding.parents or roulette(fitness, breeding.numbers)
        before = offspring(breeding.population, parents, self.cuts)
        children = [mutated(genes, breeding.mutations_of(child)) for child, genes in enumerate(before, 1)]
        data = {
            "fitness": fitness,
            "shares": [Fraction(each, sum(fitness)) for each in fitness] if breeding.has_shares else None,
            "parents": [*map(list, parents)],
            "crossed": before,
            "children": children,
            "children_fitness": [*map(problem.fitness, children)],
        }
        if problem.is_outside(problem.digits[-1] * problem.genes):
            data["outside"] = [*filter(problem.is_outside, dict.fromkeys([*breeding.population, *children]))]
        return Answer(
            data,
            lambda: evolution.write_up(problem, breeding, parents, before, children, context.numerals),
            leeway=lambda: _other_spellings(children, self.cuts),
            steps=len(children),
        )


def _other_spellings(children: list[str], cuts: list[int]) -> dict[Path, AnyOf]:
    """With the cut marked, with commas, and without the zeros in front, which a spreadsheet drops."""
    spellings: dict[Path, AnyOf] = {}
    for i, genes in enumerate(children):
        head, tail = genes[: cuts[i // 2]], genes[cuts[i // 2] :]
        with_cut = [f"{head}|{tail}", f"{head} {tail}"] if head and tail else []
        others = {genes.lstrip("0") or "0", ",".join(genes), *with_cut}
        spellings["children", i + 1] = AnyOf(sorted(others - {genes}))
    return spellings
