"""The base of every model of a spec's keys, the types of their values, and pydantic's errors in plain words."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any, ClassVar, Self, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    GetCoreSchemaHandler,
    GetJsonSchemaHandler,
    GetPydanticSchema,
    PrivateAttr,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WithJsonSchema,
    model_validator,
)
from pydantic_core import ErrorDetails, core_schema

from renderers.frozen import frozen
from runner.basics.numbers import Number
from runner.reading.errors import Faults, Place, nearest, quoted, suggest
from runner.reading.nodes import Items, Node, Pairs, Scalar, descend, is_null
from runner.reading.numbers import number, truth

T = TypeVar("T")
_A_LIST = "a list, such as [a, b]"
_A_MAPPING = "a mapping of 'key: value' pairs, with a space after each colon"


class Model(BaseModel):
    """A mapping of a spec, which can say where each of its keys was written."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)
    outside_fingerprint: ClassVar[tuple[str, ...]] = ()
    """The keys, as a spec spells them, that only describe something, or that hold an answer."""
    _source: Node = PrivateAttr()

    @classmethod
    def read(cls, node: Node) -> Self:
        try:
            return cls.model_validate(node)
        except ValidationError as error:
            with Faults() as faults:
                for details in error.errors(include_url=False, include_input=False):
                    for place, message in _explain(details, node):
                        faults.add(place, message)
            raise

    @classmethod
    def spec_keys(cls) -> dict[str, bool]:
        """Each key as a spec spells it, and whether it is required."""
        return {field.alias or name: field.is_required() for name, field in cls.model_fields.items()}

    @classmethod
    def expand(cls, node: Any) -> Any:
        """Turns a short form into its mapping, in a model that has one: `a.yaml` may stand for `{file: a.yaml}`."""
        return node

    @model_validator(mode="wrap")
    @classmethod
    def _remember_source(cls, node: Any, validate: ValidatorFunctionWrapHandler) -> Any:
        given = node
        if isinstance(node, Pairs):
            node.model = cls
            keys = cls.spec_keys()
            given = {key: value for key, value in node.items() if keys.get(key, True) or not is_null(value)}
        model = validate(cls.expand(given))
        model._source = node
        return model

    def node(self, *path: str | int) -> Node:
        return descend(self._source, *path)

    def place(self, *path: str | int) -> Place:
        return self.node(*path).place

    def key_place(self, *path: str) -> Place:
        """Where the path's last key stands, rather than its value."""
        parent = self.node(*path[:-1])
        return parent.key(path[-1]).place if isinstance(parent, Pairs) and path[-1] in parent else parent.place


def _explain(details: ErrorDetails, root: Node) -> Iterator[tuple[Place, str]]:
    path = details["loc"]
    kind = details["type"]
    node = descend(root, *path)
    parent = descend(root, *path[:-1])
    last = next((str(step) for step in reversed(path) if isinstance(step, str) and step[:1] not in "<["), "")
    last = str(path[-1]) if kind == "extra_forbidden" else last
    subject = quoted(last) if last else "this"
    if path and isinstance(path[-1], int):
        subject = f"each item of {subject}"
    keys = parent.model.spec_keys() if isinstance(parent, Pairs) and parent.model else {}
    if kind == "extra_forbidden" and isinstance(parent, Pairs):
        advice = suggest(last, keys)
        if node == "" and not nearest(last, keys):
            advice = "if it is part of a text with a comma, put that text in quotes; otherwise " + advice
        yield parent.key(last).place, f"unknown key {subject}; {advice}"
    elif kind == "missing":
        if not (isinstance(parent, Pairs) and any(nearest(key, keys) == last for key in parent if key not in keys)):
            yield parent.place, f"the key {subject} is missing here; add it"
    elif node == "":
        yield node.place, f"{subject} has no value; give it one"
    elif kind == "value_error":
        yield node.place, f"{quoted(last)}: " * bool(last) + str(details["ctx"]["error"])
    elif kind == "too_short":
        yield node.place, f"{subject} is too short; give at least {details['ctx']['min_length']}"
    elif kind == "too_long":
        yield node.place, f"{subject} is past its limit of {details['ctx']['max_length']:,} items"
    elif kind == "list_type":
        yield node.place, f"{subject} must be {_A_LIST}"
    else:
        yield node.place, f"{subject} must be {_A_MAPPING}"


@frozen
class _ReadBy:
    """Like pydantic's `PlainValidator`, without the work of building a serializer, which no model needs."""

    read: Callable[[Any], object]

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(self.read)


def scalar(convert: Callable[[Any], object], what: str) -> _ReadBy:
    """An annotation that reads a single value with `convert`. `what` names it in errors, as in "a number"."""

    def validate(node: object) -> object:
        if not isinstance(node, str):
            shape = "list" if isinstance(node, list) else "mapping"
            raise ValueError(f"this must be {what}, not a {shape}; if it is one, put it in quotes")
        return convert(node)

    return _ReadBy(validate)


def _name(text: str) -> str:
    if not text.strip() or "\n" in text or "\t" in text:
        raise ValueError("a name is some text on one line")
    return str(text)


def _filled(text: Scalar) -> Scalar:
    if not text.strip():
        raise ValueError("this is empty; give it a value")
    return text


def _amount(text: str) -> Number:
    if (value := number(text)) < 0:
        raise ValueError(f"{text} is negative; it must be 0 or more")
    return value


@frozen
class Between:
    """Annotates a whole number with its range."""

    least: int
    most: int | None = None

    def __call__(self, text: str) -> int:
        value = number(text)
        if not isinstance(value, int) or value < self.least:
            raise ValueError(f"this must be a whole number, {self.least} or more, not {quoted(text)}")
        if self.most is not None and value > self.most:
            raise ValueError(f"{quoted(text)} is past the limit of {self.most:,}")
        return value

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(scalar(self, "a whole number").read)

    def __get_pydantic_json_schema__(self, schema: Any, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        return {"type": "integer", "minimum": self.least} | ({} if self.most is None else {"maximum": self.most})


class OneOf:
    """Annotates a word from a fixed list, in any letter case."""

    def __init__(self, *words: str) -> None:
        self.words = words

    def __call__(self, text: str) -> str:
        for word in self.words:
            if word.casefold() == text.strip().casefold():
                return word
        raise ValueError(f"{quoted(text)} is not a choice; {suggest(text.replace('*', 'star'), self.words)}")

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(scalar(self, "one word").read)

    def __get_pydantic_json_schema__(self, schema: Any, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        return self.schema()

    def schema(self) -> dict[str, Any]:
        pattern = "|".join("".join(f"[{c.lower()}{c.upper()}]" for c in word) for word in self.words)
        return {"anyOf": [{"enum": list(self.words)}, {"type": "string", "pattern": f"^({pattern})$"}]}


def _one_or_many(schema: Any, handler: GetJsonSchemaHandler) -> dict[str, Any]:
    many = handler(schema)
    return {"anyOf": [many, many["items"]]}


def _of_shape(shape: type, described: str) -> _ReadBy:
    def validate(node: object) -> object:
        if not isinstance(node, shape):
            raise ValueError(f"this must be {described}")
        return node

    return _ReadBy(validate)


# An editor's YAML reads `1` and `no` as a number and a boolean, so the schema lets any scalar be text.
ANY_SCALAR = {"type": ["string", "number", "boolean"]}
NUMERIC = WithJsonSchema({"type": ["number", "string"]})

Name = Annotated[str, scalar(_name, "a name"), WithJsonSchema(ANY_SCALAR)]
Line = Annotated[str, scalar(lambda text: " ".join(_filled(text).split()), "text"), WithJsonSchema(ANY_SCALAR)]
Source = Annotated[Scalar, scalar(_filled, "text or an expression"), WithJsonSchema(ANY_SCALAR)]
"""Text that keeps its place, so that an error can point into it."""
Exact = Annotated[Number, scalar(number, "a number"), NUMERIC]
Amount = Annotated[Number, scalar(_amount, "a number"), NUMERIC]
Count = Annotated[int, Between(0)]
Flag = Annotated[bool, scalar(truth, "true or false"), WithJsonSchema({"type": "boolean"})]
Several = Annotated[
    list[T],
    BeforeValidator(lambda node: [node] if isinstance(node, str) else node),
    GetPydanticSchema(None, _one_or_many),
]
"""A list that may be written as its only item."""
ShortForm = Annotated[T, GetPydanticSchema(None, lambda schema, handler: {"anyOf": [handler(schema), ANY_SCALAR]})]
"""A model whose `expand` takes a single value in place of a mapping."""
RawNode = Annotated[Node, _ReadBy(lambda node: node), WithJsonSchema({})]
RawPairs = Annotated[Pairs, _of_shape(Pairs, _A_MAPPING), WithJsonSchema({"type": "object"})]
RawItems = Annotated[Items, _of_shape(Items, _A_LIST), WithJsonSchema({"type": "array"})]
"""The `Raw` types leave a node for its kind to read."""


def refuse_repeats(model: Model, key: str, values: list[Any]) -> None:
    seen = set()
    with Faults() as faults:
        for i, value in enumerate(values):
            if value in seen:
                faults.add(model.place(key, i), f"{quoted(str(value))} is in '{key}' twice; remove one")
            seen.add(value)
