"""Expected utilities, and the value of information outcome by outcome."""

from collections.abc import Sequence
from functools import partial

from renderers.document import Block, Paragraph, Result, Strong, Text
from renderers.document.phrases import words
from renderers.frozen import frozen
from renderers.maths import Math, maths
from runner.exercise.answer import Context
from runner.exercise.numerals import Numerals
from runner.exercise.prose import agree, bullets, lead, para, say, sentences, series
from runner.exercise.shortening import MOST_EXAMPLES
from runner.topics.bayes.algorithms.decisions import Choice, Observation, Utility, value_of_information
from runner.topics.bayes.algorithms.factors import Assignment, Conditional, Variable
from runner.topics.bayes.algorithms.inference import relevant
from runner.topics.bayes.problem import notation
from runner.topics.bayes.working.common import names, normalising
from runner.topics.bayes.working.enumeration import formula, short_terms_of


def expected_utility(action: str, given: Assignment) -> Math:
    return notation.applied(words("EU"), [action], notation.settings(given))


def information(observed: Sequence[Variable], given: Assignment) -> Math:
    return notation.applied(words("VPI"), notation.terms(observed, {}), notation.settings(given))


def _verdict(choice: Choice, numbers: Numerals) -> Text:
    one = "The best action is {best}, with expected utility {value}."
    several = "The actions {best} tie for best, with expected utility {value}."
    value = numbers.marked(choice.value)
    return say(agree(len(choice.best), one, several), best=series(choice.best), value=value)


@frozen
class ChoiceWorking:
    tables: Sequence[Conditional]
    utility: Utility
    context: Context

    @property
    def numbers(self) -> Numerals:
        return self.context.numerals.worked

    def write_up(self, observed: Sequence[Variable], choice: Choice, after: Sequence[Observation]) -> list[Block]:
        numerals = self.context.numerals
        blocks = self._choice(choice)
        found: list[Block] = [Paragraph([self._utilities(choice), ". ", _verdict(choice, numerals)])]
        if observed:
            vpi = value_of_information(choice, after)
            blocks += self._outcomes(observed, choice, after)
            found.append(Paragraph(numerals.equation(information(observed, choice.given), value=vpi)))
        return [*blocks, Result(found)]

    def _choice(self, choice: Choice) -> list[Block]:
        shown = (id(self.tables), "choice", frozenset(choice.given.items()))
        if label := self.context.shown_earlier(shown):
            return [para("Question {label} finds {utilities}.", label=label, utilities=self._utilities(choice))]
        return [*self._belief(choice), self.sums(choice)]

    def _utilities(self, choice: Choice) -> Text:
        named = ((expected_utility(action, choice.given), value) for action, value in choice.utilities.items())
        return series(self.context.numerals.equation(name, value=value) for name, value in named)

    def sums(self, choice: Choice) -> Block:
        utilities = [
            self.numbers.sum_of_products(
                [[chance, payoffs[values]] for values, chance in choice.belief.items() if chance],
                choice.utilities[action],
                expected_utility(action, choice.given),
            )
            for action, payoffs in self.utility.payoffs.items()
        ]
        return bullets(utilities)

    def _belief(self, choice: Choice) -> list[Block]:
        causes = self.utility.causes
        given = choice.given
        if all(cause in given for cause in causes):
            return []
        tables = relevant(self.tables, [*causes, *given])
        if len(tables) == 1 and not given:
            return [lead("Weigh each utility by {chances}, from its table.", chances=notation.joint(causes, given))]
        told = say("To weigh the utilities, find {formula}.", formula=formula(tables, causes, given))
        return normalising(told, causes, given, choice.joint, partial(short_terms_of, tables), self.numbers)

    def _outcomes(self, observed: Sequence[Variable], before: Choice, after: Sequence[Observation]) -> list[Block]:
        blocks: list[Block] = []
        for seen, chance, choice in after[:MOST_EXAMPLES]:
            named = self.numbers.equation(notation.chance_of(seen, before.given), value=chance)
            opening = Strong(say("Observing {seen}.", seen=series(notation.settings(seen))))
            if choice is None:
                blocks.append(para("{case} This cannot happen: {chance}.", case=opening, chance=named))
                continue
            blocks += [lead("{case} Its probability is {chance}.", case=opening, chance=named), *self._choice(choice)]
            blocks.append(Paragraph(_verdict(choice, self.numbers)))
        if len(after) > MOST_EXAMPLES:
            blocks.append(para("The other outcomes, {count} in all, are left out.", count=len(after) - MOST_EXAMPLES))
        return [*blocks, self.value_of_observing(observed, before, after)]

    def value_of_observing(self, observed: Sequence[Variable], before: Choice, after: Sequence[Observation]) -> Block:
        vpi = value_of_information(before, after)
        terms = [[chance, choice.value] for _, chance, choice in after if choice]
        informed = vpi + before.value
        gain = maths("{} − {}", self.numbers.of(informed), self.numbers.of(before.value))
        told = sentences(
            say(
                "Choosing after observing {observed} is worth, on average, {informed}.",
                observed=names(observed),
                informed=self.numbers.sum_of_products(terms, informed),
            ),
            say(
                "Taking away the value of choosing now leaves {gain}.",
                gain=self.numbers.equals(gain, [informed, before.value], vpi, information(observed, before.given)),
            ),
        )
        return Paragraph(told)
