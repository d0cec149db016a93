"""Why a position of Nim is won or lost."""

from functools import reduce
from operator import xor

from renderers.document import Block, Code, Paragraph, Strong, Table, Text
from renderers.maths import chain, equation
from runner.exercise.answer import Context
from runner.exercise.prose import say, sentences
from runner.exercise.shortening import MOST_EXAMPLES
from runner.topics.games.algorithms.nim import Heaps, NimRules


def write_up(game: NimRules, state: Heaps, context: Context) -> list[Block]:
    piles, turn = state
    sizes = game.sizes(piles)
    outcome = "So {player}, who is to move, loses against best play."
    if game.mover_wins(piles):
        outcome = "So {player}, who is to move, can force a win."
    told = _remainders(game, piles)
    table: list[Block] = []
    if game.misere and max(sizes) <= 1:
        rule = (
            "No pile counts as more than one stone, so under the misère rule the player to move wins exactly when the "
            "number of single stones is even. Here it is {count}."
        )
        told.append(say(rule, count=sum(sizes)))
    else:
        told += _theory(game, context)
        told.append(say("Here the nim-sum is {nim_sum}.", nim_sum=equation(chain("⊕", sizes), reduce(xor, sizes))))
        table = [_binary(sizes)] if max(sizes) > 1 and len(sizes) > 1 else []
    return [Paragraph(sentences(*told, say(outcome, player=turn.name))), *table]


def winning_moves(game: NimRules, state: Heaps) -> list[Block]:
    winning = [(move, piles) for move, (piles, _), _ in game.options(state) if not game.mover_wins(piles)]
    told = []
    for move, piles in winning[:MOST_EXAMPLES]:
        sizes = game.sizes(piles)
        left = Code(", ".join(map(str, piles)))
        if game.misere and max(sizes) <= 1:
            template = "The move {move} leaves {piles}, which counts as an odd number of single stones."
            told.append(say(template, move=Code(move), piles=left))
        else:
            template = "The move {move} leaves {piles}, whose nim-sum is {nim_sum}."
            told.append(say(template, move=Code(move), piles=left, nim_sum=equation(chain("⊕", sizes), 0)))
    return [Paragraph(sentences(*told))] if told else []


def _remainders(game: NimRules, piles: tuple[int, ...]) -> list[Text]:
    if not game.max_take:
        return []
    template = (
        "A move takes at most {most}, so a player can always make a pair of moves take {pair}. "
        "A pile therefore counts as its remainder on division by {pair}, which gives {sizes}."
    )
    return [say(template, most=game.max_take, pair=game.max_take + 1, sizes=chain(",", game.sizes(piles)))]


def _theory(game: NimRules, context: Context) -> list[Text]:
    """Each rule is argued once in a document."""
    told: list[Text] = []
    if not (earlier := context.shown_earlier("the nim-sum")):
        told.append(
            say(
                "The nim-sum adds the piles in binary without carrying. From a nim-sum of 0 every move makes it "
                "non-zero, and from any other some move makes it 0. "
                "So the player to move wins exactly when it is not 0."
            )
        )
    else:
        told.append(say("As in question {label}, the player to move wins unless the nim-sum is 0.", label=earlier))
    if game.misere and not context.shown_earlier("misère play"):
        told.append(
            say(
                "Misère play differs only at the move that leaves no pile with more than one stone: "
                "that move must leave an odd number of single stones."
            )
        )
    return told


def _binary(sizes: list[int]) -> Table:
    width = max(sizes).bit_length()
    nim_sum = reduce(xor, sizes)
    rows: list[list[Text]] = [[str(i), str(size), Code(f"{size:0{width}b}")] for i, size in enumerate(sizes, 1)]
    rows.append([Strong(say("Nim-sum")), Strong(str(nim_sum)), Code(f"{nim_sum:0{width}b}")])
    return Table([say("Pile"), say("Counts as"), say("In binary")], rows, say("The nim-sum, column by column."), "lrr")
