"""Forward chaining as a table, and the result of chaining either way."""

from collections.abc import Sequence

from renderers.document import Block, Paragraph, Result, Step, Steps, Strong, Table, Text
from runner.exercise.prose import counted, joined, lead, para, say, sentences, series
from runner.exercise.shortening import MOST_ITEMS
from runner.logic import notation
from runner.logic.sentences import Joined, join
from runner.logic.terms import Bindings, CompoundTerm, instance, variables_in
from runner.topics.logic.algorithms.forward import Closure, Firing
from runner.topics.logic.algorithms.rules import DefiniteClause

_MOST_ROUNDS = 20
_MOST_IN_A_ROUND = 15


def lettered(rules: Sequence[DefiniteClause]) -> list[Block]:
    """The rules of the sentences that give several."""
    rows: list[list[Text]] = []
    for rule in [rule for rule in rules if not rule.label[1:].isdigit()][:MOST_ITEMS]:
        whole = Joined("->", (join("and", rule.premises), rule.conclusion)) if rule.premises else rule.conclusion
        rows.append([Strong(f"{rule.label}:"), notation.abridged(notation.sentence(whole))])
    return [lead("A sentence that holds several clauses is split up."), Table([], rows, style="bare")] if rows else []


def _row(number: Text, firing: Firing, binds: bool) -> list[Text]:
    premises = joined(notation.term(instance(each, firing.bindings)) for each in firing.rule.premises[:MOST_ITEMS])
    own = {name: firing.bindings[name] for name in firing.rule.variables() if name in firing.bindings}
    bindings: list[Text] = [notation.substitution(own) if own else ""] * binds
    return [number, firing.rule.label, premises, *bindings, notation.abridged(notation.term(firing.fact))]


def working(closure: Closure) -> list[Block]:
    if len(closure.given) > MOST_ITEMS:
        opening = para("At the start, {facts} are known.", facts=counted(len(closure.given), "fact"))
    elif closure.given:
        opening = para("Known at the start: {facts}.", facts=series(map(notation.term, closure.given), most=None))
    else:
        opening = para("No fact is known at the start.")
    shown = closure.rounds[:_MOST_ROUNDS]
    binds = any(firing.bindings for firings in shown for firing in firings)
    head = [say("Round"), say("Rule"), say("Known premises"), *[say("Bindings")] * binds, say("New fact")]
    groups = []
    for number, firings in enumerate(shown, 1):
        rows = [_row("" if i else str(number), firing, binds) for i, firing in enumerate(firings[:_MOST_IN_A_ROUND])]
        if more := len(firings) - len(rows):
            rows.append([*[""] * (len(head) - 1), say("{count} more", count=f"{more:,}")])
        groups.append(rows)
    table = Table(head, [row for rows in groups for row in rows], say("Forward chaining, round by round."))
    blocks: list[Block] = [opening]
    if groups:
        blocks.append(Steps(None, [Step([Table(head, rows)]) for rows in groups], [table]))
    last = len(closure.rounds)
    cut = say("The rounds after round {shown} are left out.", shown=len(shown)) if last > len(shown) else ""
    if closure.complete:
        ending = say("Round {round} adds nothing, so every fact that follows is known.", round=last + 1)
    else:
        ending = say("The query is answered, so chaining stops.")
    return [*blocks, Paragraph(sentences(cut, ending))]


def result(query: CompoundTerm | None, answers: Sequence[Bindings], closure: Closure | None = None) -> Block:
    blocks: list[Block] = [Paragraph(_verdict(query, answers))] if query else []
    if closure and closure.rounds:
        rows: list[list[Text]] = [
            [say("Round {number}:", number=number), series(notation.term(each.fact) for each in firings)]
            for number, firings in enumerate(closure.rounds[:_MOST_ROUNDS], 1)
        ]
        blocks.append(Table([], rows, style="bare"))
    elif closure:
        blocks.append(para("No new fact is derived."))
    return Result(blocks)


def _verdict(query: CompoundTerm, answers: Sequence[Bindings]) -> Text:
    shown = notation.term(query)
    if not answers:
        template = "{word}: {query} does not follow." if query.ground else "{word}: no instance of {query} follows."
        return say(template, word=Strong(say("No")), query=shown)
    if query.ground:
        return say("{word}: {query} follows.", word=Strong(say("Yes")), query=shown)
    values = series(map(notation.substitution if len(answers[0]) > 1 else notation.equations, answers))
    verdict = say("{query} follows for {values}.", query=shown, values=values)
    open_ended = variables_in(value for each in answers for value in each.values())
    return sentences(verdict, say("A variable that is left may stand for anything.") if open_ended else "")
