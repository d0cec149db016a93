"""`workings schema`"""

import inspect
import json
from argparse import ArgumentParser, Namespace
from typing import Any

from pydantic.json_schema import models_json_schema

from runner import topics
from runner.course.keys import SpecKeys
from runner.reading.model import Model, OneOf

Models = dict[str, type[Model]]


def arguments(parser: ArgumentParser) -> None:
    """It takes none."""


def main(options: Namespace) -> int:
    print(json.dumps(schema(), indent=2, ensure_ascii=False))
    return 0


def schema() -> dict[str, Any]:
    """With if and then, an editor offers the keys of the chosen kind and ask alone, and reports only their mistakes."""
    every = [topics.topic(name) for name in topics.NAMES]
    kinds: list[Models] = [{name: topic.kinds[name] for name in topic.kinds} for topic in every]
    asks: list[Models] = [{name: topic.asks[name] for name in topic.asks} for topic in every]
    models: list[type[Model]] = [SpecKeys, *(model for group in (*kinds, *asks) for model in group.values())]
    generated, definitions = models_json_schema([(model, "validation") for model in models])
    references = {model: reference for (model, _), reference in generated.items()}
    spec = definitions["$defs"].pop(SpecKeys.__name__)
    spec["properties"]["problem"] |= _one_of("kind", {k: v for group in kinds for k, v in group.items()}, references)
    spec["allOf"] = [
        {
            "if": _holding("problem", _holding("kind", OneOf(*own_kinds).schema())),
            "then": {"properties": {"questions": {"additionalProperties": _question(own_asks, references)}}},
        }
        for own_kinds, own_asks in zip(kinds, asks, strict=True)
        if own_kinds
    ]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **spec,
        "title": "A workings spec",
        **definitions,
    }


def _question(asks: Models, references: dict[type[Any], Any]) -> dict[str, Any]:
    """A question that changes the problem's kind may belong to any topic, so it is left unchecked."""
    return {"if": _holding("with", {"required": ["kind"]}), "else": _one_of("ask", asks, references)}


def _holding(key: str, value: dict[str, Any]) -> dict[str, Any]:
    return {"required": [key], "properties": {key: value}}


def _one_of(key: str, models: Models, references: dict[type[Any], Any]) -> dict[str, Any]:
    description = next(iter(models.values())).model_fields[key].description
    cases = [
        {"if": _holding(key, OneOf(name).schema() | {"description": inspect.getdoc(model)}), "then": references[model]}
        for name, model in models.items()
    ]
    return {"type": "object", **_holding(key, OneOf(*models).schema() | {"description": description}), "allOf": cases}
