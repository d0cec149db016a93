"""Names in sentences that are nearly another name, such as `Humna` beside `Human`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from runner.basics.grouping import grouped
from runner.logic.sentences import Joined, Sentence, parts_of
from runner.logic.syntax import TypedSentence, Use
from runner.logic.terms import CompoundTerm
from runner.reading.ambiguity import MOST_REPORTED, ambiguous
from runner.reading.errors import quoted
from runner.reading.misspellings import edit_between, misspelling_of, near_pairs, one_letter_apart, two_names
from runner.reading.nodes import Scalar

_MOST_COMPARED = 200
_BOTH = frozenset([True, False])

Pair = tuple[str, str]


def check_spelling(knowledge: Sequence[TypedSentence], asked: Sequence[TypedSentence] = ()) -> None:
    """Reports near names. `asked` is a question's own sentences: its query, its terms, or what it converts."""
    written = [*knowledge, *asked]
    signs: dict[str, set[bool]] = {}
    for i, each in enumerate(written):
        _add_signs(each.sentence, frozenset([i < len(knowledge)]), signs)
    named = ((use, i) for i, each in enumerate(written) for use in each.uses if use.role != "variable")
    sorts = grouped(((use.role, use.arity), (use, i)) for use, i in named)
    for (role, arity), uses in sorts.items():
        first = {use.name: (use, written[i].source) for use, i in reversed(uses)}
        counts = Counter(use.name for use, _ in uses)
        known = Counter(use.name for use, i in uses if i < len(knowledge))
        rank = {name: (-known[name], i) for i, name in enumerate(counts)}
        links = {name: len(signs.get(name, ())) for name in counts} if role == "predicate" else counts
        linked = {name for name in counts if links[name] > 1}
        pairs = chain(near_pairs(dict(counts.most_common())), _unlinked(counts, linked, signs), _new(counts, known))
        ordered = dict.fromkeys((max(pair, key=rank.__getitem__), min(pair, key=rank.__getitem__)) for pair in pairs)
        sort = "predicates" if role == "predicate" else "functions" if arity else "constants"
        for slip, meant in islice((pair for pair in ordered if not _are_two(*pair, linked)), MOST_REPORTED):
            _report(sort, *first[slip], meant, first[meant][1])
    _check_variables(written)
    _check_truths(sorts.get(("predicate", 0), []), written)


def _report(sort: str, use: Use, source: Scalar, meant: str, other: Scalar) -> None:
    ambiguous(source.inside(use.offset), use.name, two_names(sort, use.name, meant, other.place.line))


def _add_signs(sentence: Sentence, own: frozenset[bool], signs: dict[str, set[bool]]) -> None:
    """Notes whether each predicate is asserted (true) or needed (false). A proof can use only one that is both."""
    if isinstance(sentence, CompoundTerm):
        signs.setdefault(sentence.name, set()).update(own)
    connective = sentence.connective if isinstance(sentence, Joined) else ""
    for i, part in enumerate(parts_of(sentence)):
        flips = connective == "not" or (connective == "->" and i == 0)
        _add_signs(part, _BOTH if connective == "<->" else frozenset(sign != flips for sign in own), signs)


def _unlinked(counts: Counter[str], linked: set[str], signs: dict[str, set[bool]]) -> Iterator[Pair]:
    """Near pairs in which one name links no sentences. A slip leaves such a name, so less likeness is enough.

    That is a plural (`Parents`), a letter inside a long name (`Sokrates`), or any letter if one predicate is only
    asserted and the other only needed (`Humen(Ann)` and `Human(?x) -> ...`).
    """
    names = list(counts)[:_MOST_COMPARED]
    for name in names:
        for other in names if name not in linked and len(name) > 3 else ():
            if other != name and len(other) > 3 and one_letter_apart(name, other):
                plural = other == f"{name}s" or name == f"{other}s"
                inside = min(len(name), len(other)) > 5 and name[-1] == other[-1]
                opposite = other not in linked and signs.get(name) != signs.get(other)
                if (plural and name in signs) or inside or opposite:
                    yield name, other


def _new(counts: Counter[str], known: Counter[str]) -> Iterator[Pair]:
    """A name that only the question has, and that is close to one in the knowledge."""
    for name in islice((name for name in counts if name not in known), _MOST_COMPARED):
        if close := misspelling_of(name, list(known)):
            yield name, close


def _are_two(one: str, other: str, linked: set[str]) -> bool:
    """Whether two near names are surely meant: each links sentences, or they are lettered, as `OnAB` and `OnBA` are."""
    if one.casefold() == other.casefold() or not (one + other).isascii() or not (one + other).isalpha():
        return False
    stems = [name[0] + "".join(filter(str.islower, name[1:])) for name in (one, other)]
    return {one, other} <= linked or (stems[0] == stems[1] and (len(stems[0]) > 1 or len(one) < 4))


def _check_truths(symbols: Sequence[tuple[Use, int]], written: Sequence[TypedSentence]) -> None:
    """Two letters of `true` or `false` swapped."""
    for use, i in symbols:
        for truth in (word for word in ("true", "false") if edit_between(use.name.lower(), word)[0] == "swapped"):
            message = f"{quoted(use.name)} is read as a symbol; if it is the truth value, write {quoted(truth)}"
            ambiguous(written[i].source.inside(use.offset), use.name, message)


def _check_variables(written: Sequence[TypedSentence]) -> None:
    """Within a sentence: `?persn` beside `?person`, or a constant `persn` that stands nowhere else."""
    constants = Counter(use.name for each in written for use in each.uses if use.is_constant)
    for each in written:
        uses = [use for use in each.uses if use.role == "variable" or (use.is_constant and constants[use.name] == 1)]
        if not any(use.role == "variable" for use in uses):
            continue
        first = {use.name.removeprefix("?"): use for use in reversed(uses)}
        counts = Counter(use.name.removeprefix("?") for use in uses)
        for pair in dict.fromkeys(near_pairs(dict(counts.most_common()))):
            slip, meant = sorted((first[name] for name in pair), key=lambda use: not use.is_constant)
            if not meant.is_constant:
                _report("names", slip, each.source, meant.name, each.source)
