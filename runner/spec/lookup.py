"""The topic, kind and ask that a mapping of a spec names."""

from collections.abc import Iterable, Iterator
from typing import Any

from runner import topics
from runner.exercise.kind import Kind
from runner.exercise.question import Question
from runner.exercise.topic import Topic
from runner.reading.errors import SpecError, nearest, quoted, suggest
from runner.reading.nodes import Node, Pairs, Scalar, descend

GENERAL = Topic("runner.spec.general", "Questions for any spec", "spec with no problem")


def kind_of(problem: Node) -> tuple[Topic, str, type[Kind]]:
    known = topics.kind_names()
    named, name = _word(problem, "kind", known)
    if name not in known:
        raise SpecError(named.place, f"unknown kind {quoted(named)}; {suggest(named, known)}")
    topic = topics.topic(known[name])
    return topic, name, topic.kinds[name]


def ask_of(question: Node, topic: Topic, kind: str) -> type[Question[Any]]:
    named, name = _word(question, "ask", topic.asks)
    if name in GENERAL.asks:
        return GENERAL.asks[name]
    if name in topic.asks and _suits(topic.asks[name], kind):
        return topic.asks[name]
    fitting = [ask for ask in topic.asks if _suits(topic.asks[ask], kind)]
    if next(asks_named(name), None):
        subject = f"the kind {quoted(kind)}" if name in topic.asks else f"a {topic.noun}"
        raise SpecError(named.place, f"{quoted(name)} cannot be asked of {subject}; ask one of {', '.join(fitting)}")
    raise SpecError(named.place, f"unknown ask {quoted(named)}; {suggest(named, [*fitting, *GENERAL.asks])}")


def ask_without_problem(question: Node, spec: Pairs) -> type[Question[Any]]:
    named, name = _word(question, "ask", GENERAL.asks)
    if name in GENERAL.asks:
        return GENERAL.asks[name]
    if nearest(name, GENERAL.asks, 0.7):
        raise SpecError(named.place, f"unknown ask {quoted(named)}; {suggest(named, GENERAL.asks)}")
    if (misspelt := nearest("problem", spec)) and misspelt != "problem":
        raise SpecError(spec.key(misspelt).place, f"unknown key {quoted(misspelt)}; did you mean 'problem'?")
    raise SpecError(spec.place, "the key 'problem' is missing here; add it")


def is_general(question: Question[Any]) -> bool:
    return question.ask.strip().lower() in GENERAL.asks


def asks_named(ask: str) -> Iterator[type[Question[Any]]]:
    """The `Question` classes for an ask of this name, from every topic."""
    return (topic.asks[ask] for topic in [GENERAL, *map(topics.topic, topics.NAMES)] if ask in topic.asks)


def _suits(question: type[Question[Any]], kind: str) -> bool:
    return not question.kinds or kind in question.kinds


def _word(node: Node, key: str, known: Iterable[str]) -> tuple[Scalar, str]:
    """The key's value as it was typed, and as it is looked up."""
    named = descend(node, key)
    if not isinstance(node, Pairs) or not isinstance(named, Scalar) or not named:
        raise SpecError(named.place, f"a mapping with the key '{key}' is needed here: one of {', '.join(known)}")
    return named, named.strip().lower()
