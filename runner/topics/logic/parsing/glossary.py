"""A problem's `vocabulary`: the names that a translation may use, and what each means."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from runner.exercise.prose import counted
from runner.logic.syntax import TypedSentence, read_term
from runner.logic.terms import CompoundTerm, compound, spelled
from runner.reading.errors import Faults, SpecError, quoted, suggest
from runner.reading.nodes import Scalar

_ROLES = ("predicate", "function")


class Gloss(NamedTuple):
    """An entry such as `Likes(x, y): x likes y`."""

    term: CompoundTerm
    """With a variable for each argument."""
    meaning: str

    def about(self, arguments: Sequence[str]) -> str:
        """`Ann likes Bo`."""
        names = {str(variable)[1:]: name for variable, name in zip(self.term.arguments, arguments, strict=True)}
        return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), self.meaning)


def read_glossary(typed: Mapping[Scalar, str]) -> dict[str, Gloss]:
    glossary: dict[str, Gloss] = {}
    for source, meaning in typed.items():
        term, _ = read_term(source)
        letters = [] if isinstance(term, str) else [spelled(each).removeprefix("?") for each in term.arguments]
        if isinstance(term, str) or len(set(letters)) < len(letters) or not all(map(str.isidentifier, letters)):
            raise SpecError(source.place, "write a name, with a variable of its own for each argument: Likes(x, y)")
        if term.name in glossary:
            raise SpecError(source.place, f"{quoted(term.name)} is in the vocabulary twice; remove one")
        for letter in letters:
            if not re.search(rf"\b{letter}\b", meaning):
                raise SpecError(source.place, f"the meaning does not mention {quoted(letter)}; write as in 'x likes y'")
            if len(re.findall(r"\b[aAI]\b", meaning)) > 1 and letter in ("a", "A", "I"):
                raise SpecError(source.place, f"{quoted(letter)} may be a word in the meaning; use another letter")
        glossary[term.name] = Gloss(compound(term.name, [f"?{letter}" for letter in letters]), meaning)
    return glossary


def check_listed(glossary: Mapping[str, Gloss], written: Sequence[TypedSentence]) -> None:
    """If there is a vocabulary, a sentence keeps to it."""
    with Faults() as faults:
        for each in written if glossary else ():
            for use in (use for use in each.uses if use.role != "variable"):
                if use.name not in glossary:
                    fault = f"is not in the vocabulary; {suggest(use.name, glossary)}"
                elif (arity := len(glossary[use.name].term.arguments)) != use.arity:
                    fault = f"has {counted(use.arity, 'argument')} here, but {arity} in the vocabulary"
                else:
                    continue
                faults.add(each.source.inside(use.offset), f"{quoted(use.name)} {fault}")


def names_to_use(glossary: Mapping[str, Gloss], written: Sequence[TypedSentence]) -> list[tuple[str, str, int]]:
    """Each name's role, the name and its arity, in alphabetical order. One that no sentence uses has either role."""
    used = {(use.role, use.name, use.arity) for each in written for use in each.uses if use.role in _ROLES}
    unused = glossary.keys() - {name for _, name, _ in used}
    spare = {(role, name, len(glossary[name].term.arguments)) for name in unused for role in _ROLES}
    return sorted(used | spare, key=lambda each: (each[1].casefold(), each))


def pattern(name: str, arity: int) -> CompoundTerm:
    """`Likes(x, y)`."""
    return compound(name, [f"?{'xyz'[i]}" if arity <= 3 else f"?x{i + 1}" for i in range(arity)])
