"""Finding the placeholders, `<<...>>`, in a piece of YAML, and filling them in."""

import re
from collections.abc import Iterator, Sequence

from renderers.frozen import frozen
from runner.reading.errors import Faults, SpecError, quoted
from runner.reading.nodes import Items, Node, Pairs, Scalar, descend, placed, scalars
from runner.variants.formulas import Attempt, Formula, Range
from runner.variants.values import filled, moved, node_of, text_of

KeyPath = tuple[str, ...]
"""The keys, and the positions in lists from 0, that lead to a scalar."""

_PLACEHOLDER = re.compile(r"<<(.*?)(>>|\Z)", re.DOTALL)
_PLACEHOLDER_OR_NAME = re.compile(rf"{_PLACEHOLDER.pattern}|\b(?P<name>[^\W\d]\w*)(?:\[\d+\])*", re.DOTALL)
_TEXT = {"title", "course", "date", "duration", "instructions", "student", "phrases", "statement", "assumptions"}
_TEXT_OF_A_QUESTION = {"prompt", "options"}
_FOR_THE_KEY_OF_A_QUESTION = {"note", "answer", "rubric"}
_TIGHT_BEFORE = re.compile(r"(/|\*\*|%)\s*\Z")
_TIGHT_AFTER = re.compile(r"\s*\*\*")


@frozen
class _Placeholder:
    start: int
    end: int
    content: Formula | Range
    place: str
    is_text: bool
    """Whether it stands in prose."""


def _role(steps: KeyPath) -> tuple[bool, bool]:
    """Whether the scalar at this path is prose, and whether only the answer key prints it."""
    steps = steps[2:] if steps[0] == "problems" else steps
    top = steps[0] if steps else ""
    asked = steps[2] if top == "questions" and len(steps) > 2 else ""
    for_the_key = top == "notes" or asked in _FOR_THE_KEY_OF_A_QUESTION
    return for_the_key or top in _TEXT or asked in _TEXT_OF_A_QUESTION, for_the_key


class Placeholders:
    def __init__(self, root: Node, steps: KeyPath, names: Sequence[str], words: Sequence[str]) -> None:
        self._names = names
        self._words = words
        self._containers: set[int] = set()
        """The lists and mappings that have a placeholder somewhere in them."""
        self._templates: dict[int, list[_Placeholder]] = {}
        """The placeholders of each scalar that has any."""
        self._formulas: set[int] = set()
        """The `value` of each question that asks for one. There a draw's name needs no `<<` and `>>`."""
        uses: dict[int, tuple[Scalar, list[KeyPath]]] = {}
        for scalar, at in self._search(root, steps):
            uses.setdefault(id(scalar), (scalar, []))[1].append(at)
        with Faults() as faults:
            for scalar, places in uses.values():
                with faults.catch():
                    self._templates[id(scalar)] = self._read(scalar, places)
        contents = [placeholder.content for template in self._templates.values() for placeholder in template]
        self.answer_formulas = [each for each in contents if isinstance(each, Formula) and each.asks_for_answers]
        self.draws_in_place = any(isinstance(content, Range) for content in contents)

    def _search(self, node: Node, steps: KeyPath) -> Iterator[tuple[Scalar, KeyPath]]:
        if isinstance(node, Scalar):
            if "<<" in node or (id(node) in self._formulas and self._matches(node)):
                yield node, steps
            return
        if isinstance(node, Items):
            below: list[tuple[Node, KeyPath]] = [(item, (*steps, str(i))) for i, item in enumerate(node)]
        elif len(steps) == 2 and steps[0] == "problems" and "variants" in node:
            return  # a paper's problem that draws for itself
        else:
            if steps[-2:-1] == ("questions",) and str(descend(node, "ask")).strip().lower() == "value":
                self._note_formula(node)
            below = [(each, (*steps, str(key))) for key, value in node.items() for each in (key, value)]
        for child, at in below:
            for found in self._search(child, at):
                self._containers.add(id(node))
                yield found

    def _note_formula(self, question: Pairs) -> None:
        for symbol in scalars(descend(question, "symbols")) if "symbols" in question else ():
            if symbol in self._names:
                raise SpecError(symbol.place, f"{quoted(symbol)} is both a symbol and a draw; rename one")
        self._formulas.update(id(value) for key, value in question.items() if key == "value")

    def _matches(self, scalar: Scalar) -> list[re.Match[str]]:
        found = (_PLACEHOLDER_OR_NAME if id(scalar) in self._formulas else _PLACEHOLDER).finditer(scalar)
        return [match for match in found if match[0].startswith("<<") or match["name"] in self._names]

    def _read(self, scalar: Scalar, places: list[KeyPath]) -> list[_Placeholder]:
        """Under a YAML alias a scalar has several places. It is drawn once, for the first in alphabetical order."""
        is_text = any(_role(steps)[0] for steps in places)
        for_the_key = all(_role(steps)[1] for steps in places)
        placeholders: list[_Placeholder] = []
        for match in self._matches(scalar):
            is_bare = match[1] is None
            if not is_bare and not (match[2] and match[1].strip()):
                message = "write a formula between << and >>" if match[2] else "this << has no >> to close it"
                raise SpecError(scalar.inside(match.start()), message)
            source = scalar.part(*match.span(0 if is_bare else 1))
            is_range = Range.PATTERN.fullmatch(source)
            content = Range(source, self._names) if is_range else Formula(source, self._names, self._words)
            if is_range and is_text:
                advice = "name it under 'draw', and write that name here"
                raise SpecError(source.place, f"a draw in place may not stand in text; {advice}")
            if content.asks_for_answers and not for_the_key:
                where = "'require', a 'note' or a written 'answer'"
                raise SpecError(source.place, f"answer() may stand only in {where}, where no sheet prints it")
            earlier = sum(isinstance(placeholder.content, Range) for placeholder in placeholders)
            place = "/" + "/".join(min(places)) + (f"#{earlier + 1}" if earlier else "")
            placeholders.append(_Placeholder(match.start(), match.end(), content, place, is_text))
        return placeholders

    def fill(self, node: Node, attempt: Attempt, decimal: bool = False) -> Node:
        """The node with its placeholders filled in. One that calls `answer()` gives `?` until there are answers."""
        if isinstance(node, Scalar):
            template = self._templates.get(id(node))
            return self._scalar(node, template, attempt, decimal) if template else node
        if id(node) not in self._containers:
            return node
        if isinstance(node, Items):
            return placed(Items(self.fill(item, attempt, decimal) for item in node), node)
        pairs: dict[Scalar, Node] = {}
        for typed, value in node.items():
            key = self.fill(typed, attempt, decimal)
            if not isinstance(key, Scalar):
                raise SpecError(typed.place, "a key must be plain text, and this gives a list")
            if key in pairs:
                raise SpecError(typed.place, f"{quoted(key)} is given twice")
            pairs[key] = self.fill(value, attempt, decimal)
        return node.like(pairs)

    def _scalar(self, typed: Scalar, template: list[_Placeholder], attempt: Attempt, decimal: bool) -> Node:
        first = template[0]
        if first.end - first.start == len(typed) and not first.is_text:
            return moved(_value(first, typed, attempt, decimal), typed)
        pieces = []
        done = 0
        for placeholder in template:
            text = text_of(_value(placeholder, typed, attempt, decimal), bare=placeholder.is_text)
            tight = _TIGHT_BEFORE.search(typed, 0, placeholder.start) or _TIGHT_AFTER.match(typed, placeholder.end)
            needs_brackets = (tight and not placeholder.is_text) or id(typed) in self._formulas
            if needs_brackets and re.fullmatch(r"-[\d./]+|\d+/\d+", text):
                text = f"({text})"
            pieces += [(done, typed[done : placeholder.start]), (placeholder.start, text)]
            done = placeholder.end
        return filled(typed, [*pieces, (done, typed[done:])], typed.style)


def _value(placeholder: _Placeholder, typed: Scalar, attempt: Attempt, decimal: bool) -> Node:
    if isinstance(placeholder.content, Range):
        number = placeholder.content.pick(attempt, placeholder.place)
        attempt.record[placeholder.place] = str(number)
        return node_of(number, typed)
    if not placeholder.content.asks_for_answers:
        return placeholder.content.node(attempt, typed)
    return placeholder.content.node(attempt, typed, decimal) if attempt.answers else node_of("?", typed)
