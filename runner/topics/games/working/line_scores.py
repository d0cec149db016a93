"""The write-up of an m,n,k board's static evaluation: its formula, its design and its terms."""

from itertools import pairwise
from typing import TYPE_CHECKING

from renderers.document import Block, Figure, Heading, Strong, Table, Text
from renderers.maths import chain, equation, maths
from renderers.pictures import Gallery
from runner.basics.numbers import Number, magnitude
from runner.exercise.prose import bullets, counted, lead, numeral, para, say, series, signed, total
from runner.topics.games.algorithms.values import Turn

if TYPE_CHECKING:
    from runner.topics.games.kinds.mnk import Mnk, State

MOST_RUNS_DRAWN = 40


def write_up(game: "Mnk", state: "State") -> list[Block]:
    return [*_formula(game), *_design(game), Heading("This position", 2), *_terms(game, state)]


def in_brief(game: "Mnk") -> list[Block]:
    if not game.scores:
        return []
    marks = "1 mark" if len(game.scores) == 1 else say("{} marks", series(map(str, range(1, game.board.k)), "or"))
    rule = (
        "An unfinished position is evaluated by its lines of {} squares. A line that holds only {}'s marks adds {}, "
        "for {}; one that holds only {}'s subtracts the same; any other counts nothing."
    )
    return [para(rule, game.board.k, game.sides[0], series(map(numeral, game.scores), "or"), marks, game.sides[1])]


def _formula(game: "Mnk") -> list[Block]:
    terms = [maths("{} · ({} − {})", score, *_counts(game, n)) for n, score in enumerate(game.scores, 1)]
    return [
        Heading("The evaluation", 2),
        lead(
            "A {} is {} in a line, where a win could be made; this board has {}. "
            "Let {} be the number of runs that hold one of {}'s marks and none of {}'s, and so on. "
            "While the game is not over,",
            *(Strong("run"), counted(game.board.k, "square"), len(game.board.runs), maths("{}", _counts(game, 1)[0])),
            *game.sides,
        ),
        para("{}.", maths("{} = {}", "Eval", total(terms))),
    ]


def _counts(game: "Mnk", marks: int) -> list[str]:
    return [side + str(marks).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")) for side in game.sides]


def _design(game: "Mnk") -> list[Block]:
    runs, largest, scores = len(game.board.runs), max(map(magnitude, game.scores), default=0), [0, *game.scores]
    points: list[Text] = [
        say(
            "{} Both players' runs have the same weights with opposite signs, so swapping the marks negates the value.",
            Strong("It is zero-sum."),
        ),
        say(
            "{} A run that holds both marks can never be filled, "
            "so blocking takes away all that the other player had in it.",
            Strong("Blocked runs count nothing."),
        ),
    ]
    if all(a < b for a, b in pairwise(scores)) and game.scores:
        points.append(
            say("{} The weights rise with the marks in a run: {}.", Strong("Progress counts."), chain("<", scores))
        )
    elif game.scores:
        points.append(
            say(
                "{} These weights do not rise with every further mark in a run.",
                Strong("Progress does not always count."),
            )
        )
    bound = maths("{} · {} = {}", runs, largest, runs * largest)
    if game.win > runs * largest:
        points.append(
            say(
                "{} No evaluation can exceed {}, and a win is worth {}.",
                Strong("A win outranks everything."),
                bound,
                game.win,
            )
        )
    else:
        warning = Strong("A win is not sure to outrank everything.")
        points.append(
            say("{} It is worth {}, while the weights bound an evaluation only by {}.", warning, game.win, bound)
        )
    return [Heading("Its design", 2), bullets(points)]


def _terms(game: "Mnk", state: "State") -> list[Block]:
    if game.turn(state) is Turn.OVER:
        return [para("{} So the formula is not needed.", game.ending(state))]
    scoring = [
        (side, run, (run & state[side]).bit_count())
        for side in (0, 1)
        for run in game.board.runs
        if run & state[side] and not run & state[1 - side]
    ]
    scoring.sort(key=lambda entry: (entry[0], -entry[2]))
    if not scoring:
        return [para("No run holds the marks of one player alone, so every term is 0.")]
    items = [
        (
            game.ringed(state, [run], ()),
            [game.run_name(run), f"{game.sides[side]}: {_plus(game.scores[marks - 1] * (1 - 2 * side))}"],
        )
        for side, run, marks in scoring[:MOST_RUNS_DRAWN]
    ]
    which = (
        "Every run that scores"
        if len(items) == len(scoring)
        else f"The first {len(items)} of {len(scoring)} runs that score"
    )
    rows: list[list[Text]] = []
    terms, values = [], []
    for n, score in enumerate(game.scores, 1):
        ours, theirs = (sum((side, marks) == (player, n) for side, _, marks in scoring) for player in (0, 1))
        terms.append(maths("{} · ({} − {})", score, ours, theirs))
        values.append(score * (ours - theirs))
        rows.append([str(n), numeral(score), str(ours), str(theirs), equation(terms[-1], values[-1])])
    head = ["Marks in the run", "Weight", *(f"Runs of {side}" for side in game.sides), "Term"]
    idle = len(game.board.runs) - len(scoring)
    return [
        Figure(
            Gallery(items), f"{which}, with its owner and its score.", "; ".join(" ".join(lines) for _, lines in items)
        ),
        Table(
            head, rows, f"The scoring runs, counted. Runs that are empty or blocked ({idle} here) add nothing.", "rrrrr"
        ),
        para("{}.", equation("Eval", total(values), game.value(state))),
    ]


def _plus(value: Number) -> str:
    return f"{'+' * (value > 0)}{signed(value)}"
