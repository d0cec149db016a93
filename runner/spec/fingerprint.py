"""The fingerprint of a variant, which tells whether a spec still sets the questions that a student answered.

It digests what the teacher typed, with the draws filled in, and nothing that this program words or works out. So it is
the same in every release; the one exception is the options that `options: N` prints, on which a ticked letter rests.
It is put on sheets, so no answer goes into it: a student could try each until one fitted.
"""

import hashlib
import json
from typing import Any

from runner.exercise.question import Question
from runner.reading.files import files_of
from runner.reading.nodes import Items, Node, Pairs, is_null
from runner.spec import texts
from runner.spec.model import Part, Section, Spec

_DIGITS = 8


def fingerprint(spec: Spec) -> str:
    """A digest for each question, joined with dashes."""
    return "-".join(sorted(_digests(spec).values()))


def changed_questions(spec: Spec, earlier: str) -> list[str]:
    """The labels of the questions that were not as they are now when the `earlier` fingerprint was taken."""
    known = earlier.split("-")
    return [label for label, digest in _digests(spec).items() if digest not in known]


def _digests(spec: Spec) -> dict[str, str]:
    return {
        part.label: hashlib.sha256(json.dumps(_grounds(section, part)).encode()).hexdigest()[:_DIGITS]
        for section in spec.sections
        for part in section.parts
    }


def typed_keys(part: Part) -> list[Any]:
    """The keys of a question's problem, and those that are particular to its ask."""
    shared = Question.spec_keys().keys() - (set() if part.question.option_count else {"options"})
    own = [pair for pair in _plain(part.question.node()) if pair[0] not in shared]
    return [part.kind and _plain(part.kind.node()), own]


def _grounds(section: Section, part: Part) -> list[Any]:
    """All that a question's answer and blanks rest on. How it is marked, as by `points`, is no part of that."""
    question = part.question
    blanks = [question.marks and sorted(question.marks), question.fill_in, question.rows]
    files = [file.path() for model in (part.kind, question) if model for file in files_of(model)]
    grounds = [part.label, question.ask, *typed_keys(part), blanks]
    if part.choice:  # a letter means nothing without the options, which are on the sheet anyway
        grounds.append(part.choice.values())
    if question.spec_keys()["prompt"]:  # the teacher's words are all there is to a written or choice question
        asked = [text for text in (section.keys.statement, question.prompt) if text]
        words = [" ".join(text.split()) for text in (*asked, *section.keys.assumptions)]
        grounds += [words, [cell.type for cell in part.form.cells()]]
        if pictured := [(text, section.maths) for text in asked if "![" in text]:
            files += texts.images(pictured)
    return grounds + [hashlib.sha256(b"\n".join(file.read_bytes().splitlines())).hexdigest() for file in files]


def _plain(node: Node) -> Any:
    """The order of a model's keys means nothing. That of other mappings may break ties, so it is kept."""
    if isinstance(node, Items):
        return [_plain(item) for item in node]
    if not isinstance(node, Pairs):
        return None if node.null else str(node)
    if not node.model:
        return [(key, _plain(value)) for key, value in node.items()]
    kept = (key for key in node if key not in node.model.outside_fingerprint and not is_null(node[key]))
    return [(key, _plain(node[key])) for key in sorted(kept)]
