"""Reading one spec: its problem is built and its questions are checked."""

from renderers.frozen import frozen
from runner.exercise.kind import Kind, Problem
from runner.exercise.numerals import Numerals
from runner.exercise.question import Question
from runner.exercise.topic import Topic
from runner.reading.errors import Faults, SpecError, quoted, suggest
from runner.reading.nodes import Items, Node, Pairs, Scalar, descend, is_null
from runner.reading.slips import report_slips
from runner.spec import lookup, texts
from runner.spec.keys import SpecKeys
from runner.spec.model import Part, Section, Spec


class NoProblem(Problem):
    """Stands in for the problem of a spec that has only written and choice questions."""


@frozen
class _BuiltProblem:
    topic: Topic
    kind: Kind | None
    problem: Problem


def read_spec(root: Pairs, maths: bool = False) -> Spec:
    """Reads and checks one spec. `maths` is the default for the key of that name."""
    given = root.get(Scalar("problem"))
    given = None if is_null(given) else given
    asked = root.get(Scalar("questions"))
    base = _BuiltProblem(lookup.GENERAL, None, NoProblem()) if given is None else None
    questions = []
    if given is None or isinstance(given, Pairs):
        report_slips(given or Items([]), asked.values() if isinstance(asked, Pairs) else ())
    with Faults() as faults:
        with faults.catch():
            keys = SpecKeys.read(root)
        if isinstance(given, Pairs):
            with faults.catch():
                base = _built(given)
        if isinstance(asked, Pairs) and isinstance(given, Pairs | None):
            for label, node in asked.items():
                with faults.catch():
                    questions.append((label, *_question(node, root, given, base)))
    assert base is not None
    maths = maths if keys.maths is None else keys.maths
    parts = [_part(label, question.with_maths(maths), built or base, keys) for label, question, built in questions]
    section = Section(keys, base.topic, base.problem, parts, maths).with_defaults(keys)
    with Faults() as faults:
        texts.check(keys, texts.of_section(section), faults)
        for part in parts:
            if part.question.marks is not None or part.question.option_count:
                with faults.catch():
                    part.question.asked_form(part.problem)
    return Spec(keys.title, keys, [section])


def _built(given: Pairs) -> _BuiltProblem:
    topic, _, kind_class = lookup.kind_of(given)
    kind = kind_class.read(given)
    return _BuiltProblem(topic, kind, kind.build())


def _question(
    node: Node, root: Pairs, given: Pairs | None, base: _BuiltProblem | None
) -> tuple[Question[Problem], _BuiltProblem | None]:
    """A question and its problem after `with`. `base` is None if the spec's problem has a mistake."""
    if given is None:
        question = lookup.ask_without_problem(node, root).read(node)
        if question.changes:
            raise SpecError(question.key_place("with"), "'with' changes the spec's 'problem', and there is none")
    else:
        changes = descend(node, "with")
        own = _changed(given, changes) if isinstance(changes, Pairs) and changes is not node else given
        topic, kind_name, kind_class = lookup.kind_of(own)
        question = lookup.ask_of(node, topic, kind_name).read(node)
        if question.changes:
            _refuse_unknown_removals(kind_class, given, question.changes)
            base = _built(own)
    for key in ("penalty", "options_seed"):
        if getattr(question, key) and not (question.is_choice if key == "penalty" else question.option_count):
            message = f"'{key}' is for a multiple choice; remove it, or add a number of options, as in 'options: 4'"
            raise SpecError(question.key_place(key), message)
    if base:
        question.check(base.problem)
    return question, base


def _part(label: Scalar, question: Question[Problem], built: _BuiltProblem, keys: SpecKeys) -> Part:
    typed = [built.kind.node()] if built.kind else []
    numerals = Numerals.typed_in(*typed, *question.own_nodes(), places=keys.decimals)
    return Part(
        label=str(label),
        own_label=str(label),
        question=question,
        problem=built.problem,
        place=label.place,
        topic=built.topic,
        kind=built.kind,
        numerals=numerals.as_decimals if question.in_decimals(built.problem) else numerals,
        limit=keys.node_limit,
    )


def _changed(given: Pairs, changes: Pairs) -> Pairs:
    pairs: dict[Scalar, Node] = {key: value for key, value in given.items() if key not in changes}
    changed = given.like(pairs | {key: value for key, value in changes.items() if not is_null(value)})
    return changes.like(changed) if any(map(is_null, changes.values())) else changed


def _refuse_unknown_removals(kind: type[Kind], given: Pairs, changes: Pairs) -> None:
    for key, value in changes.items():
        if is_null(value) and key not in given and key not in kind.spec_keys():
            raise SpecError(key.place, f"unknown key {quoted(key)}; {suggest(key, kind.spec_keys())}")
