"""The names that an expression may use."""

import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import field
from typing import Any

from renderers.frozen import frozen
from runner.expressions.operations import Value

TRUTHS = {"true": True, "false": False}


def identifier(name: str) -> str:
    """A name as Python's parser reports it."""
    return unicodedata.normalize("NFKC", name)


@frozen
class Scope:
    """The names that a kind gives its expressions. They are evaluated on a tuple of the variables' values."""

    variables: Sequence[str]
    describe: Callable[[Any], str]
    """Names the state or outcome that such a tuple stands for."""
    numbers: Collection[str] = ()
    """The variables that always hold a number or a truth value."""
    words: Collection[str] = ()
    constants: Mapping[str, Value] = field(default_factory=dict)
    functions: Mapping[str, Callable[..., Value]] = field(default_factory=dict)
    """Each gives a number or a truth value."""
    methods: Mapping[str, Callable[..., Value]] = field(default_factory=dict)
    """Functions that are also handed the tuple, first."""
    everything: str = ""
    """A name for the tuple itself."""
    parameters: Sequence[str] = ()
    """Further variables, whose values come in a second tuple."""
    worded: Collection[str] = ()
    """The variables that always hold a word. Comparing one with a number is taken for a slip."""
    composite: Collection[str] = ()
    """The variables that always hold a list, or a value with parts."""
    parts: Mapping[str, Callable[..., Value]] = field(default_factory=dict)
    """Functions that give a part of a value, which may be a word."""
