"""A spec written out again as plain YAML, with all that was drawn filled in."""

from typing import Any

import yaml

from runner.reading.errors import warn
from runner.reading.nodes import Pairs, Scalar
from runner.spec import texts
from runner.spec.keys import PaperKeys, is_inline_spec
from runner.spec.model import Part, Section, Spec

_WIDTH = 110


def spec_text(spec: Spec) -> str:
    """The spec as YAML. A paper's problems are written into it, so that it can be saved anywhere.

    One that reads files keeps its own file's name, unless something is drawn in it.
    """
    if not isinstance(spec.keys, PaperKeys):
        return section_text(spec.sections[0])
    problems: list[Any] = []
    for entry, section in zip(spec.keys.problems, spec.sections, strict=True):
        reads_files = section.files() or texts.images(texts.of_section(section))
        if reads_files and not is_inline_spec(entry) and not section.drawn:
            problems.append(entry)
            continue
        if section.keys.place().folder != spec.keys.place().folder and reads_files:
            warn(entry.place, "this problem reads files; copy them beside the paper that is printed")
        problems.append(_keys(section, bool(spec.keys.maths)))
    return dumped(spec.keys.typed() | {"problems": problems})


def section_text(section: Section) -> str:
    return section.keys.place().text if section.as_filed else dumped(_keys(section, False))


def _keys(section: Section, default_maths: bool) -> dict[str, Any]:
    keys = section.keys.typed()
    keys["questions"] = {part.own_label: _question(part) for part in section.parts}
    return keys if section.maths == default_maths else keys | {"maths": str(section.maths).lower()}


def _question(part: Part) -> Any:
    """With the seed of its options, since the variant that gave it is no part of what is written."""
    node = part.question.node()
    if not (part.choice and part.choice.seed and isinstance(node, Pairs)):
        return node
    return {str(key): value for key, value in node.items()} | {"options_seed": part.choice.seed}


def dumped(value: Any) -> str:
    return str(yaml.serialize(_node(value), Dumper=yaml.BaseDumper, allow_unicode=True, width=_WIDTH))


def _node(value: Any) -> yaml.Node:
    """Keeps each scalar as it was typed, where a dumper would quote numbers."""
    if isinstance(value, dict):
        return yaml.MappingNode("tag:yaml.org,2002:map", [(_node(key), _node(item)) for key, item in value.items()])
    if isinstance(value, list):
        flat = all(isinstance(item, str) for item in value)
        return yaml.SequenceNode("tag:yaml.org,2002:seq", list(map(_node, value)), flow_style=flat)
    if not isinstance(value, Scalar):
        return yaml.ScalarNode("tag:yaml.org,2002:str", str(value))
    return yaml.ScalarNode(
        "tag:yaml.org,2002:str", "null" if value.null and not value else str(value), style=value.style or None
    )
