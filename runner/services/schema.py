"""The JSON Schema of a spec, for editors."""

import inspect
from typing import Any

from pydantic.json_schema import models_json_schema

from runner import topics
from runner.reading.model import Model, OneOf
from runner.spec.keys import Included, PaperKeys, SpecKeys
from runner.spec.lookup import GENERAL

Models = dict[str, type[Model]]


def schema() -> dict[str, Any]:
    """With if and then, an editor offers the keys of the chosen kind and ask alone, and reports only their mistakes.

    Under `variants` any value may be a placeholder, so only the top level's keys are checked.
    """
    every = [topics.topic(name) for name in topics.NAMES]
    kinds: list[Models] = [{name: topic.kinds[name] for name in topic.kinds} for topic in every]
    general: Models = {name: GENERAL.asks[name] for name in GENERAL.asks}
    asks: list[Models] = [{name: topic.asks[name] for name in topic.asks} | general for topic in every]
    own = dict.fromkeys(model for group in (*kinds, *asks) for model in group.values())
    models: list[type[Model]] = [SpecKeys, PaperKeys, Included, *own]
    generated, schemas = models_json_schema([(model, "validation") for model in models])
    references = {model: reference for (model, _), reference in generated.items()}
    definitions = schemas["$defs"]
    spec = definitions[SpecKeys.__name__]
    spec["properties"]["problem"] = {
        "description": spec["properties"]["problem"]["description"],
        **_one_of("kind", {name: kind for group in kinds for name, kind in group.items()}, references),
    }
    spec["allOf"] = [
        {"if": _holding("problem", _holding("kind", OneOf(*own_kinds).schema())), "then": _asking(own_asks, references)}
        for own_kinds, own_asks in zip(kinds, asks, strict=True)
        if own_kinds
    ]
    spec["allOf"].append({"if": {"required": ["problem"]}, "else": _asking(general, references)})
    described = {key: {"description": value["description"]} for key, value in spec["properties"].items()}
    loose = described | {"variants": spec["properties"]["variants"]}
    definitions["Drawn"] = {"required": spec["required"], "properties": loose, "additionalProperties": False}
    one_spec = {"if": {"required": ["variants"]}, "then": {"$ref": "#/$defs/Drawn"}, "else": references[SpecKeys]}
    named = {"if": {"required": ["file"]}, "then": references[Included], "else": one_spec}
    definitions[PaperKeys.__name__]["properties"]["problems"]["items"] = {"if": {"type": "object"}, "then": named}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A workings spec",
        "type": "object",
        "properties": loose,
        "if": {"required": ["problems"]},
        "then": references[PaperKeys],
        "else": one_spec,
        "$defs": definitions,
    }


def _asking(asks: Models, references: dict[type[Any], Any]) -> dict[str, Any]:
    return {"properties": {"questions": {"additionalProperties": _question(asks, references)}}}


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
