"""Entailment by refutation: the knowledge entails a query if, with the query's negation, it has no model."""

from collections.abc import Sequence
from dataclasses import dataclass

from runner.basics.budget import Budget
from runner.logic.dpll import dpll
from runner.logic.normal_form import Conversion, convert
from runner.logic.refutation import from_dpll, refute, shortened
from runner.logic.sentences import Clause, Literal, Sentence, for_some, has_variables, negated
from runner.logic.terms import Bindings, CompoundTerm, compound
from runner.logic.worlds import World, small_world
from runner.topics.logic.algorithms.proofs import ProofLine, answer_atoms, proof_of
from runner.topics.logic.algorithms.rules import as_answer

_WORLD_WORK = 100_000


@dataclass(frozen=True)
class Clauses:
    """The clauses of the knowledge and of the negated query, each once."""

    conversions: list[Conversion]
    """The negated query's is the last, if there is one."""
    clauses: list[Clause]
    sources: list[int]
    """For each clause, the index of the first conversion that gives it."""
    has_query: bool

    @property
    def goals(self) -> list[int]:
        return [i for i, source in enumerate(self.sources) if source == len(self.conversions) - 1]


@dataclass(frozen=True)
class Verdict:
    proof: list[ProofLine] | None = None
    model: dict[CompoundTerm, bool] | None = None
    world: World | None = None


def clauses_to_refute(knowledge: Sequence[Sentence], query: Sentence, budget: Budget) -> Clauses:
    return clauses_of([*knowledge, negated(for_some(query))], budget, has_query=True)


def clauses_of(sentences: Sequence[Sentence], budget: Budget, has_query: bool = False) -> Clauses:
    conversions = convert(sentences, budget)
    found: dict[frozenset[Literal], tuple[Clause, int]] = {}
    for source, conversion in enumerate(conversions):
        for clause in conversion.clauses:
            found.setdefault(frozenset(clause), (clause, source))
    return Clauses(
        conversions, [clause for clause, _ in found.values()], [source for _, source in found.values()], has_query
    )


def by_resolution(given: Clauses, symbols: Sequence[CompoundTerm], budget: Budget) -> Verdict:
    """Without variables, DPLL shows the way to a proof. With them, a small world may show that there is none."""
    sentences = [conversion.sentence for conversion in given.conversions]
    if has_variables(sentences):
        if world := _counter_example(given, sentences, budget):
            return Verdict(world=world)
        empty = refute(given.clauses, budget)
    else:
        search = dpll(given.clauses, symbols, budget, ["unit", "pure"], first_value=False)
        if search.model is not None:
            return Verdict(model=search.model)
        empty = from_dpll(given.clauses, search, budget)
    return Verdict(proof_of(shortened(empty, given.clauses, given.goals), given.clauses)) if empty else Verdict()


def _counter_example(given: Clauses, sentences: list[Sentence], budget: Budget) -> World | None:
    share = Budget(min(_WORLD_WORK, budget.limit // 10))
    world = small_world(given.clauses, sentences, share)
    budget.spend(min(share.spent, share.limit))
    return world


def witnesses_of(proof: Sequence[ProofLine], given: Clauses, asked: list[str]) -> list[Bindings]:
    """Values for the query's free variables, of which the proof shows that at least one set makes it true."""
    if not asked:
        return []
    found = [as_answer(asked, atom.arguments) for atom in answer_atoms(proof, given.goals, compound("answer", asked))]
    return list({tuple(each.values()): each for each in found}.values())
