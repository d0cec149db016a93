"""A small world, told in the words of the problem's vocabulary."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice, product

from renderers.document import Text
from runner.exercise.prose import joined, say, series
from runner.logic import notation
from runner.logic.sentences import Sentence, atoms_in
from runner.logic.terms import CompoundTerm, Term, argument_terms, compound, spelled
from runner.logic.worlds import World
from runner.topics.logic.parsing.glossary import Gloss

_MOST_FALSE = 8


def described(world: World, about: Sequence[Sentence], glossary: Mapping[str, Gloss]) -> list[Text]:
    """Sentences that say all that the truth of the sentences `about` rests on."""

    def in_words(term: Term) -> str:
        if isinstance(term, str) or not term.arguments or term.name not in glossary:
            return spelled(term)
        return glossary[term.name].about([*map(in_words, term.arguments)])

    def told(term: CompoundTerm) -> Text:
        gloss = glossary.get(term.name)
        return gloss.about([*map(in_words, term.arguments)]).rstrip(".") if gloss else notation.term(term)

    atoms = atoms_in(about)
    functions = {term.name for term in argument_terms(atoms) if isinstance(term, CompoundTerm)}
    values = [
        say("{call} is {value}", call=told(call), value=spelled(value))
        for call, value in world.values.items()
        if call.name in functions
    ]
    possible = _atoms_over(world.objects, atoms) if world.objects else atoms
    false = list(islice((atom for atom in possible if atom not in world.true), _MOST_FALSE + 1))
    rest = say("False in it: {facts}.", facts=joined(map(told, false), "; "))
    if len(false) > _MOST_FALSE:
        rest = say("Everything else is false in it." if world.true else "Every atom is false in it.")
    return [
        _opening(world),
        say("In it, {values}.", values=series(values, most=len(values))) if values else "",
        say("True in it: {facts}.", facts=joined(map(told, world.true), "; ")) if world.true else "",
        rest if false else "",
    ]


def _opening(world: World) -> Text:
    things = series(map(spelled, world.objects), most=len(world.objects))
    if len(world.objects) == 1:
        return say("Take a world with just one thing, {thing}.", thing=things)
    return say("Take a world whose only things are {things}.", things=things) if things else say("Take this world.")


def _atoms_over(objects: Sequence[CompoundTerm], atoms: Sequence[CompoundTerm]) -> Iterable[CompoundTerm]:
    arities = {atom.name: len(atom.arguments) for atom in atoms}
    return (compound(name, each) for name, arity in arities.items() for each in product(objects, repeat=arity))
