"""A resolution proof as numbered lines and as a tree, or the reason why there is none."""

from collections.abc import Sequence
from dataclasses import replace

from renderers.document import Block, Figure, Paragraph, Step, Steps, Table, Text, plain
from renderers.maths import chain, maths
from renderers.pictures import TreeNode
from renderers.pictures.derivation import Derivation
from runner.exercise.answer import Context
from runner.exercise.prose import counted, line, para, say, sentences, series
from runner.exercise.shortening import MOST_NEEDED, shortened
from runner.logic import notation
from runner.logic.refutation import closure
from runner.logic.terms import Bindings, spelled
from runner.logic.worlds import World
from runner.topics.logic.algorithms.entailment import Clauses, Verdict
from runner.topics.logic.algorithms.proofs import ProofLine, numbered
from runner.topics.logic.working import verdicts

_MOST_DRAWN = 14
"""Steps in a proof that is drawn as a tree."""
_MOST_DRAWN_CHARACTERS = 120
_MOST_IN_A_CLOSURE = 12
_MOST_CLAUSES = 40


def working(given: Clauses, found: Verdict, context: Context) -> list[Block]:
    if not found.proof:
        return [*verdicts.refuting(given, context), *_no_proof(given, found)]
    needed = {given.sources[each.given] for each in found.proof if each.given is not None}
    return [*verdicts.refuting(given, context, needed), *_proof(given, found.proof)]


def sketch(given: Clauses, found: Verdict, lines: int) -> list[Block]:
    if not found.proof:
        return []
    return [Table([], shortened(_rows(given, found.proof), max(lines * 4 // 3, 8)), align="r", style="bare")]


def summary(found: Verdict, given: Clauses, witnesses: Sequence[Bindings]) -> Text:
    """What the result adds to its yes or no."""
    if found.world:
        return _world(found.world, given)
    if not found.proof:
        return "" if found.model is not None else say("Resolution runs out of new clauses without reaching □.")
    steps = sum(bool(each.parents) for each in found.proof)
    told = [say("The empty clause follows in {steps}.", steps=counted(steps, "step"))] if steps else []
    if len(witnesses) == 1:
        told.append(say("The proof gives {values}.", values=notation.equations(witnesses[0])))
    elif witnesses:
        options = series(map(notation.substitution, witnesses), "or")
        told.append(say("The proof shows that it holds for {values}, without saying which.", values=options))
    return sentences(*told)


def _origin(given: Clauses, step: ProofLine) -> Text:
    if step.given is not None:
        return verdicts.source(given, step.given)
    if len(step.parents) == 1:
        return say("factor of {parent}", parent=step.parents[0])
    return f"{step.parents[0]}, {step.parents[1]}"


def _renaming(step: ProofLine) -> Text:
    pairs = [say("{old} as {new}", old=notation.term(old), new=notation.term(new)) for old, new in step.renamed.items()]
    return say("with {renamed} in {parent}", renamed=series(pairs), parent=step.parents[1]) if pairs else ""


def _rows(given: Clauses, lines: Sequence[ProofLine]) -> list[list[Text]]:
    unifies = any(each.unifier for each in lines)
    rows: list[list[Text]] = []
    for number, each in enumerate(lines, 1):
        how: Text = notation.term(each.pivot) if each.pivot else ""
        if unifies and each.pivot:
            how = sentences(notation.substitution(each.unifier), _renaming(each))
        rows.append([f"{number}.", notation.clause(each.clause), _origin(given, each), how])
    return rows


def _table(given: Clauses, lines: Sequence[ProofLine], caption: Text) -> Table:
    head = ["", say("Clause"), say("From"), say("Unifier") if any(each.unifier for each in lines) else say("On")]
    rows = shortened(_rows(given, lines), MOST_NEEDED)
    if not any(each.parents for each in lines):
        return Table(head[:3], [row[:3] for row in rows], caption, align="r")
    return Table(head, rows, caption, align="r")


def _proof(given: Clauses, proof: Sequence[ProofLine]) -> list[Block]:
    steps = [(number, each) for number, each in enumerate(proof, 1) if each.parents]
    if not steps:
        return [para("{source} gives the empty clause □ itself, which is false.", source=_origin(given, proof[0]))]
    method = [say("Each step resolves two clauses on a literal that one affirms and the other denies.")]
    if any(len(each.parents) == 1 for each in proof):
        method.append(say("A factor unifies two literals of one clause."))
    table = _table(given, proof, say("The proof. Only the clauses that it uses are listed."))
    ending = para("The empty clause □ is false, so the clauses that it follows from are unsatisfiable.")
    blocks: list[Block] = [Paragraph(sentences(*method)), table, ending]
    longest = max(len(plain(notation.clause(each.clause))) for each in proof[:MOST_NEEDED])
    if 1 < len(steps) <= _MOST_DRAWN and longest <= _MOST_DRAWN_CHARACTERS:
        told = [Step([Paragraph(_told(proof, number))], str(number), [str(number)]) for number, _ in steps]
        told[-1] = replace(told[-1], blocks=[*told[-1].blocks, ending])
        blocks[-1] = Steps(_figure(given, proof), told, [ending])
    if not any(each.given in given.goals for each in proof):
        blocks.append(para("The proof does not use the query. KB contradicts itself, and so entails every sentence."))
    return blocks


def _told(proof: Sequence[ProofLine], number: int) -> Text:
    step = proof[number - 1]
    assert step.pivot
    parents: list[Text] = [[f"({parent}) ", notation.clause(proof[parent - 1].clause)] for parent in step.parents]
    facts: dict[str, Text] = {
        "parents": series(parents),
        "atom": notation.term(step.pivot),
        "clause": [f"({number}) ", notation.clause(step.clause)],
    }
    template = "Resolve {parents} on {atom}, giving {clause}." if parents[1:] else "Factor {parents}, giving {clause}."
    unifier = sentences(notation.substitution(step.unifier), _renaming(step))
    return sentences(say(template, **facts), say("The unifier is {unifier}.", unifier=unifier) if step.unifier else "")


def _figure(given: Clauses, proof: Sequence[ProofLine]) -> Figure:
    heights: list[int] = []
    for each in proof:
        heights.append(max((heights[parent - 1] + 1 for parent in each.parents), default=0))
    drawn: set[int] = set()

    def node(number: int) -> TreeNode:
        step = proof[number - 1]
        shown = TreeNode([plain(notation.clause(step.clause))], badge=str(number), key=str(number))
        shown.stressed = step.given in given.goals
        shown.dashed = number in drawn and bool(step.parents)
        drawn.add(number)
        if not shown.dashed:
            shown.edge = plain(notation.substitution(step.unifier)) if step.unifier else ""
            ranked = sorted(step.parents, key=lambda p: (-heights[p - 1], proof[p - 1].given not in given.goals))
            shown.children = [node(parent) for parent in ranked]
        return shown

    root = node(len(proof))
    legend = [(TreeNode([], stressed=True), line("from the negated query"))] * any(e.stressed for e in root.walk())
    if any(each.dashed for each in root.walk()):
        legend.append((TreeNode([], dashed=True), line("derived elsewhere in the tree")))
    caption = say("The proof as a tree. Each clause stands below its parents, and has its line's number.")
    return Figure(Derivation(root, legend), caption, line("A resolution proof that ends in the empty clause."))


def _no_proof(given: Clauses, found: Verdict) -> list[Block]:
    derived = closure(given.clauses) if len(given.clauses) <= _MOST_CLAUSES else None
    blocks: list[Block] = []
    if derived is not None and len(derived) <= _MOST_IN_A_CLOSURE and given.clauses:
        lines = numbered(given.clauses, range(len(given.clauses)), derived)
        blocks.append(_table(given, lines, say("The clauses, and all that resolution adds to them.")))
        blocks.append(
            para(
                "Any other resolvent is a tautology, or says no more than one clause that is already there. "
                "So the empty clause is never reached."
            )
        )
    if found.model is not None or found.world:
        blocks.append(para("There can be no proof, since in the model below KB is true and the query is false."))
    elif not blocks:
        blocks.append(
            para(
                "Ordered resolution, which finds a proof whenever there is one, comes to a point where every "
                "new clause is redundant."
            )
        )
    return blocks


def _world(world: World, given: Clauses) -> Text:
    skolems = {term.name for conversion in given.conversions for _, term in conversion.skolems}
    values = [
        maths("{} = {}", notation.term(call), notation.term(value))
        for call, value in world.values.items()
        if call.name not in skolems
    ]
    objects = notation.abridged(maths("⦃{}⦄", chain(",", map(notation.term, world.objects))))
    true = series(map(notation.term, sorted(world.true, key=spelled)), most=100)
    return sentences(
        say("A counter-model has the objects {objects}.", objects=objects),
        say("Its functions are {values}.", values=series(values, most=100)) if values else "",
        say("Its true atoms are {atoms}, and no others.", atoms=true) if true else say("Every atom is false in it."),
    )
