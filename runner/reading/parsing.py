"""From a file to its nodes, within limits. `NO` and `010` stay as typed."""

import json
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import yaml

from runner.reading.calls import joined_calls
from runner.reading.errors import Faults, Place, SpecError, has_control, quoted
from runner.reading.nodes import Items, Node, Pairs, Scalar, is_null, placed
from runner.reading.other_formats import refuse_other_format

MAX_BYTES = 10_000_000
MAX_VALUES = 1_000_000
MAX_NESTING = 100

_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_QUOTE = "put the whole text or expression in quotes"
_ODD_SPACE = "[\xa0\u2000-\u200b\u202f\u3000]"
_ADVICE = {
    "mapping values are not allowed": f"check the indentation; if this ': ' is part of a text, {_QUOTE}",
    "expected ',' or": f"add a comma or close the bracket; if this is in a value inside [...] or {{...}}, {_QUOTE}",
    "cannot start any token": f"if it is part of a text, {_QUOTE}",
    "expected key": f"check the indentation; if the value starts with a bracket or a quote, {_QUOTE}",
    "expected ':'": "write 'key: value', with a space after the colon",
    "end of stream": "a quote is not closed",
    "escape": "inside double quotes write \\\\ for a backslash, or use single quotes",
}


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    start = Place(str(path))
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
        refuse_other_format(path, data)
        if len(data) > limit:
            raise SpecError(start, f"the file is larger than the limit of {limit // 10**6} MB")
        return data.decode(json.detect_encoding(data))
    except OSError as error:
        raise SpecError(start, f"cannot read the file: {error.strerror}") from None
    except UnicodeDecodeError as error:
        before = error.object[: error.start]
        place = replace(start, line=before.count(b"\n") + 1, column=len(before) - before.rfind(b"\n"))
        raise SpecError(place, "this is not UTF-8 text; save the file with the encoding UTF-8") from None


def parse(text: str, file: str, folder: Path = Path()) -> Node:
    text = re.sub("\r\n?", "\n", text.removeprefix("\ufeff"))
    origin = Place(file, text=text, folder=folder)
    if odd := re.search(f"^ *{_ODD_SPACE}", text, re.MULTILINE):
        raise _odd_space(origin, odd)
    if odd := yaml.reader.Reader.NON_PRINTABLE.search(text):
        raise SpecError(_at(origin, odd.start()), f"remove the control character U+{ord(odd[0]):04X}")
    with Faults() as faults:
        builder = _NodeBuilder(origin, faults)
        try:
            for event in yaml.parse(text, Loader=_Loader):
                builder.take(event)
        except yaml.MarkedYAMLError as error:
            raise _syntax_error(error, origin) from None
    if not builder.documents:
        raise SpecError(origin, "the file is empty; 'workings new' lists examples to start from")
    return builder.documents[0]


def _at(origin: Place, index: int) -> Place:
    before = origin.text[:index]
    return replace(origin, line=before.count("\n") + 1, column=index - before.rfind("\n"))


def _odd_space(origin: Place, found: re.Match[str]) -> SpecError:
    return SpecError(_at(origin, found.end() - 1), "this is a non-breaking or other special space; use plain spaces")


def _syntax_error(error: yaml.MarkedYAMLError, origin: Place) -> SpecError:
    if odd := re.search(rf"^ *(?:- +)?(?:\w+:|-){_ODD_SPACE}", origin.text, re.MULTILINE):
        return _odd_space(origin, odd)
    problem = error.problem or ""
    lines = origin.text.rstrip("\n").split("\n")
    mark = error.problem_mark
    if error.context_mark and (not mark or mark.line >= len(lines) or "expected ':'" in problem):
        mark = error.context_mark
    place = replace(origin, line=min(mark.line + 1, len(lines)), column=mark.column + 1) if mark else origin
    advice = next((advice for sign, advice in _ADVICE.items() if sign in problem), "check the quotes and indentation")
    if "\t" in lines[place.line - 1][: place.column]:
        advice = "indent with spaces, not tabs"
    return SpecError(place, f"this is not valid YAML ({problem}): {advice}")


@dataclass
class _OpenCollection:
    """A list or mapping whose end has not been read yet."""

    event: Any
    parts: Items
    values_before: int
    height: int = 0


class _NodeBuilder:
    """Builds nodes from parser events, without recursion, and stops as soon as a limit is passed."""

    def __init__(self, origin: Place, faults: Faults) -> None:
        self.origin = origin
        self.faults = faults
        self.documents: list[Node] = []
        self.open: list[_OpenCollection] = []
        self.anchors: dict[str, tuple[Node, int, int]] = {}
        self.values = 0

    def take(self, event: Any) -> None:
        if isinstance(event, yaml.ScalarEvent):
            self._add(self._scalar(event), event, 1 + len(event.value) // 100, 0)
        elif isinstance(event, yaml.CollectionStartEvent):
            if len(self.open) >= MAX_NESTING:
                raise self._error(event, f"this is nested deeper than the limit of {MAX_NESTING} levels")
            parts = Items()
            parts.origin = self.origin
            parts.mark = event.start_mark
            self.open.append(_OpenCollection(event, parts, self.values))
        elif isinstance(event, yaml.CollectionEndEvent):
            done = self.open.pop()
            if done.event.flow_style:
                done.parts.flow = True
                if isinstance(event, yaml.SequenceEndEvent):
                    done.parts[:] = joined_calls(done.parts)
                self._refuse_split_call(done.parts)
                if isinstance(event, yaml.MappingEndEvent):
                    self._refuse_split_number(done.parts)
            node: Node = self._pairs(done.parts) if isinstance(event, yaml.MappingEndEvent) else done.parts
            size = self.values - done.values_before + 1
            self.values = done.values_before
            self._add(node, done.event, size, done.height + 1)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                anchor = quoted(str(event.anchor))
                raise self._error(event, f"no finished anchor is called {anchor}; if * is text, {_QUOTE}")
            node, size, height = self.anchors[event.anchor]
            if len(self.open) + height > MAX_NESTING:
                raise self._error(event, f"this alias nests deeper than the limit of {MAX_NESTING} levels")
            self._add(node, event, size, height)

    def _scalar(self, event: Any) -> Scalar:
        text, rows = event.value if event.style else event.value.strip(), event.end_mark.line - event.start_mark.line
        scalar = Scalar.at(text, self.origin, event.start_mark, event.style or "", rows)
        if event.style == '"' and has_control(scalar):
            raise self._error(event, "remove the control character from this text")
        return scalar

    def _add(self, node: Node, event: Any, size: int, height: int) -> None:
        self.values += size
        if self.values > MAX_VALUES:
            message = f"the spec is past the limit of {MAX_VALUES:,} values, with its aliases written out"
            raise self._error(event, message)
        if getattr(event, "tag", None) not in (None, "tag:yaml.org,2002:str"):
            raise self._error(event, f"a spec has no YAML tags; if the ! is text, {_QUOTE}")
        if event.anchor:
            self.anchors[event.anchor] = node, size, height
        if self.open:
            parent = self.open[-1]
            parent.parts.append(node)
            parent.height = max(parent.height, height)
        elif not is_null(node):
            if self.documents:
                raise self._error(event, "a file holds one spec; move this second document to a file of its own")
            self.documents.append(node)

    def _pairs(self, parts: Items) -> Pairs:
        pairs = placed(Pairs(), parts)
        merged: list[Node] = []
        first: dict[str, Scalar] = {}
        for key, value in zip(parts[::2], parts[1::2], strict=True):
            if not isinstance(key, Scalar):
                self.faults.add(key.place, f"a key must be plain text; if the bracket is part of it, {_QUOTE}")
            elif key == "<<" and not key.style:
                merged += value if isinstance(value, Items) else [value]
            elif key in first:
                line = first[key].place.line
                self.faults.add(key.place, f"{quoted(key)} is given twice (first on line {line}); remove or rename one")
            else:
                pairs[key] = value
                first[key] = key
        for other in merged:
            if not isinstance(other, Pairs):
                raise SpecError(other.place, "'<<' merges mappings only")
            pairs.update({key: value for key, value in other.items() if key not in pairs})
        return pairs

    def _refuse_split_call(self, parts: Items) -> None:
        opened = None
        for part in parts:
            if isinstance(part, Scalar) and not part.style:
                if opened and part.count(")") > part.count("("):
                    raise SpecError(opened.place, f"YAML splits this at the comma inside its brackets; {_QUOTE}")
                if not opened and "(" in part and part.count("(") > part.count(")"):
                    opened = part

    def _refuse_split_number(self, parts: Items) -> None:
        """In `{p: 0,5}`, YAML finds the key 5 with no value."""
        for value, key, nothing in zip(parts[1::2], parts[2::2], parts[3::2], strict=False):
            if nothing != "" or not isinstance(value, Scalar) or not value.touches(key):
                continue
            if found := re.search(r"\d+,\d+", f"{value[-20:]},{key}"):
                advice = "write it with a decimal point, and with no thousands separator"
                raise SpecError(value.place, f"YAML splits {quoted(found[0])} at its comma; {advice}")

    def _error(self, event: Any, message: str) -> SpecError:
        mark = event.start_mark
        return SpecError(replace(self.origin, line=mark.line + 1, column=mark.column + 1), message)
