"""What an entailment comes to, and what its methods say alike."""

from renderers.document import Block, Paragraph, Result, Strong, Text
from renderers.maths import maths
from runner.exercise.answer import Context
from runner.exercise.prose import counted, para, say, sentences, series
from runner.logic import notation
from runner.logic.sentences import Sentence, for_some
from runner.logic.terms import CompoundTerm
from runner.topics.logic.algorithms.entailment import Clauses
from runner.topics.logic.forms.truth_table import Layout
from runner.topics.logic.problem import Knowledge, label
from runner.topics.logic.working import conversions

_MOST_SENTENCES = 12


def verdict(
    problem: Knowledge, query: Sentence, entailed: bool, model: dict[CompoundTerm, bool] | None, more: Text = ""
) -> Result:
    shown = notation.abridged(notation.sentence(for_some(query)))
    word = Strong(say("Yes") if entailed else say("No"))
    if problem.sentences:
        opening = say("{word}: {claim}.", word=word, claim=maths("KB ⊨ {}" if entailed else "KB ⊭ {}", shown))
    else:
        opening = say(
            "{word}: {query} is valid." if entailed else "{word}: {query} is not valid.", word=word, query=shown
        )
    counter = say("A counter-model is {model}.", model=series(notation.model(model), most=60)) if model else ""
    return Result([Paragraph(sentences(opening, counter, more))])


def source(given: Clauses, index: int) -> Text:
    """The name of the sentence that a clause comes from."""
    return _name(given, given.sources[index])


def _name(given: Clauses, sentence: int) -> Text:
    return say("¬query") if given.has_query and sentence == len(given.conversions) - 1 else label(sentence)


def refuting(given: Clauses, context: Context, needed: set[int] | None = None) -> list[Block]:
    """Why the query is negated, and the way to the clauses. Of many sentences, only those needed are converted."""
    denial = notation.abridged(notation.sentence(given.conversions[-1].sentence))
    if len(given.conversions) == 1:
        template = (
            "The query is valid exactly if its negation, {denial}, is unsatisfiable. First convert that to clauses."
        )
    else:
        template = (
            "KB entails the query exactly if it is unsatisfiable together with the query's negation, {denial}. "
            "First convert both to clauses."
        )
    named = [(_name(given, i), conversion) for i, conversion in enumerate(given.conversions)]
    if needed is None or len(named) <= _MOST_SENTENCES:
        return [para(template, denial=denial), *conversions.working(named, context, stepped=False)]
    opening = sentences(say(template, denial=denial), say("Only the sentences that the proof needs are shown."))
    return [Paragraph(opening), *conversions.working([named[i] for i in sorted(needed)], context, stepped=False)]


def by_table(layout: Layout, models: int, against: int | None) -> list[Block]:
    """`against` is the first row in which the knowledge is true and the query false."""
    if len(layout.last) == 1:
        method = say("The query is valid if it is true in every row.")
        marked = 0 if against is None else 1 << against
        caption = say("The truth table.") if against is None else say("An arrow marks the first counter-model.")
        found = say("It is.") if against is None else say("It is false in row {row}.", row=against + 1)
        return [Paragraph(sentences(layout.size(), method, found)), *layout.filled(marked, caption)]
    method = say("KB entails the query if the query is true in every row in which KB is true.")
    count = counted(models.bit_count(), "row")
    if not models:
        found = say("KB is true in no row, so it entails every sentence.")
    elif against is None:
        found = say("KB is true in {rows}, and wherever it is, so is the query.", rows=count)
    else:
        found = say("KB is true in {rows}, but in row {row} the query is false.", rows=count, row=against + 1)
    table = layout.filled(models, say("An arrow marks each model of KB."))
    return [Paragraph(sentences(layout.size(), method)), *table, Paragraph(found)]
