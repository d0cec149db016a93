"""How a board of k in a row is valued: the static evaluation with its design and its terms, and the proofs."""

from collections.abc import Sequence
from itertools import pairwise

from renderers.document import Block, Figure, Paragraph, Strong, Table, Text
from renderers.maths import Math, chain, equation, maths, scripted
from renderers.pictures import Board, BoardCell, Gallery
from runner.basics.numbers import bits, magnitude
from runner.exercise.answer import Context
from runner.exercise.prose import bullets, counted, lead, para, say, sentences, series
from runner.exercise.shortening import MOST_ITEMS, total
from runner.topics.games.algorithms.in_a_row.rules import InARow, Marks
from runner.topics.games.algorithms.values import Depth, Turn
from runner.topics.games.problem.value_format import ValueFormat


def ringed(game: InARow, state: Marks, runs: Sequence[int], letters: Sequence[str]) -> Board:
    """The position, with a ring round each of these runs, and `letters` over its columns."""
    columns = game.board.columns
    ends = [(divmod(bits(run)[0], columns), divmod(bits(run)[-1], columns)) for run in runs]
    return Board([[BoardCell(mark) for mark in row] for row in game.rows(state)], letters, runs=ends)


def in_brief(game: InARow, value_format: ValueFormat) -> list[Text]:
    if not game.scores:
        return [say("An unfinished position is evaluated as 0.")]
    rule = say(
        "An unfinished position is evaluated by its runs of {k} squares in a row, column or diagonal. A run in which "
        "only {first} has marks adds {scores}, for {counts} of them; one in which only {second} has marks subtracts "
        "the same; any other counts nothing.",
        k=game.board.k,
        first=game.sides[0],
        second=game.sides[1],
        scores=series(map(value_format.of, game.scores), "or"),
        counts=series(map(str, range(1, game.board.k)), "or"),
    )
    return [rule, *[say("A run counts even if its empty squares cannot be marked yet.")] * game.board.gravity]


def method(game: InARow, state: Marks, depth: Depth, positions: int, context: Context) -> list[Block]:
    if depth is not None and depth < game.empty_squares(state):
        template = "Each move is valued by minimax, looking {moves} ahead and evaluating the positions there."
        return [para(template, moves=counted(depth, "move"))]
    if earlier := context.shown_earlier(("proofs", game.board.gravity)):
        how = say("These values are proved as in question {label}.", label=earlier)
    elif game.board.gravity:
        how = say(
            "These values are proved, not estimated, by alpha-beta to the end of the game. A player wins at once if "
            "it can, blocks a win at once, and otherwise never plays just under a square where the other would win."
        )
    else:
        how = say(
            "These values are proved, not estimated. For each move, two searches ask whether {first} can force a win "
            "and whether {second} can; if neither can, it is a draw. A search stops as soon as the defender is safe. "
            "That is so if each line still open to the attacker has a pair of squares of its own, since the defender "
            "can answer one with the other; or if those lines are too few and too empty, by the Erdős–Selfridge bound. "
            "Symmetric moves are searched once.",
            first=game.sides[0],
            second=game.sides[1],
        )
    work = say("The proof took {positions}.", positions=counted(positions, "position")) if positions else ""
    return [Paragraph(sentences(how, work))]


def write_up(game: InARow, state: Marks, context: Context) -> list[Block]:
    if game.turn(state) is Turn.OVER:
        if not state[2]:
            return [para("The board is full, and a draw is worth 0.")]
        runs = series(map(game.run_name, game.full_runs(state)))
        return [
            para("{winner} has the line {line}, so no formula is needed.", winner=game.sides[state[2] < 0], line=runs)
        ]
    value_format = ValueFormat(context.numerals)
    if earlier := context.shown_earlier(("evaluation", game)):
        return [para("The formula is that of question {label}.", label=earlier), *_terms(game, state, value_format)]
    return [_formula(game, value_format), bullets(_design(game, value_format)), *_terms(game, state, value_format)]


def _counts(game: InARow, marks: int) -> list[Math]:
    return [scripted(side, below=marks) for side in game.sides]


def _formula(game: InARow, value_format: ValueFormat) -> Paragraph:
    terms = [
        maths("{} · ({} − {})", value_format.of(score), *_counts(game, n)) for n, score in enumerate(game.scores, 1)
    ]
    return lead(
        "A run is {squares} in a line, where a win could be made; this board has {runs}. Let {count} be the number of "
        "runs that hold one of {first}'s marks and none of {second}'s, and so on. "
        "While the game is not over, {formula}.",
        squares=counted(game.board.k, "square"),
        runs=len(game.board.runs),
        count=_counts(game, 1)[0],
        first=game.sides[0],
        second=game.sides[1],
        formula=maths("{} = {}", "Eval", total(terms)),
    )


def _design(game: InARow, value_format: ValueFormat) -> list[Text]:
    points = [
        (
            say("It is zero-sum."),
            say("The players' runs have opposite weights, so swapping the marks negates the value."),
        ),
        (say("Blocked runs count nothing."), say("A run that holds both marks can never be filled.")),
    ]
    weights = [0, *game.scores]
    if game.scores and all(less < more for less, more in pairwise(weights)):
        rising = say(
            "The weights rise with the marks in a run: {weights}.", weights=chain("<", map(value_format.of, weights))
        )
        points.append((say("Progress counts."), rising))
    elif game.scores:
        points.append(
            (say("Progress does not always count."), say("These weights do not rise with every further mark."))
        )
    largest = max(map(magnitude, weights))
    bound = maths("{} · {} = {}", len(game.board.runs), value_format.of(largest), value_format.of(game.reach))
    if game.win > game.reach:
        claim = say("A win outranks everything.")
        why = "No evaluation can exceed {bound}, and a win is worth {win}."
    else:
        claim = say("A win is not sure to outrank everything.")
        why = "It is worth only {win}, while the weights bound an evaluation by {bound}."
    points.append((claim, say(why, bound=bound, win=value_format.of(game.win))))
    return [sentences(Strong(claim), reason) for claim, reason in points]


def _terms(game: InARow, state: Marks, value_format: ValueFormat) -> list[Block]:
    scoring = [
        (side, run, (run & state[side]).bit_count())
        for side in (0, 1)
        for run in game.board.runs
        if run & state[side] and not run & state[1 - side]
    ]
    if not scoring:
        return [para("No run holds the marks of one player alone, so every term is 0.")]
    scoring.sort(key=lambda entry: (entry[0], -entry[2]))
    rows: list[list[Text]] = []
    terms = []
    for marks, score in enumerate(game.scores, 1):
        ours, theirs = (sum((side, held) == (player, marks) for side, _, held in scoring) for player in (0, 1))
        terms.append(maths("{} · ({} − {})", value_format.of(score), ours, theirs))
        term = equation(terms[-1], value_format.of(score * (ours - theirs)))
        rows.append([str(marks), value_format.of(score), str(ours), str(theirs), term])
    head = [
        say("Marks in the run"),
        say("Weight"),
        *(say("Runs of {side}", side=side) for side in game.sides),
        say("Term"),
    ]
    caption = say(
        "The scoring runs, counted. The other {idle} are empty or blocked.", idle=len(game.board.runs) - len(scoring)
    )
    return [
        _gallery(game, state, scoring, value_format),
        Table(head, rows, caption, "rrrrr"),
        para("{sum}.", sum=equation("Eval", total(terms), value_format.of(game.value(state)))),
    ]


def _gallery(game: InARow, state: Marks, scoring: list[tuple[int, int, int]], value_format: ValueFormat) -> Figure:
    items = []
    for side, run, marks in scoring[:MOST_ITEMS]:
        score = game.scores[marks - 1] * (1 - 2 * side)
        lines = [game.run_name(run), f"{game.sides[side]}: {'+' * (score > 0)}{value_format.text(score)}"]
        items.append((ringed(game, state, [run], ()), lines))
    caption = say("Every run that scores, with its owner and its score.")
    if len(items) < len(scoring):
        caption = say("The first {drawn} of {runs} runs that score.", drawn=len(items), runs=len(scoring))
    return Figure(Gallery(items), caption, "; ".join(" ".join(lines) for _, lines in items))
