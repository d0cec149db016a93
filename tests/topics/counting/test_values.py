"""Truth values, values with parts, and Mastermind's pegs, against listing every outcome and against closed forms."""

import random
from collections import namedtuple
from fractions import Fraction
from itertools import permutations, product
from math import comb

import pytest

from tests.helpers import answer, exact, refusal, spec_text, warnings_of, write_up

RANKS = [1, 2, "king"]
SUITS = ["clubs", "hearts", "spades"]
Card = namedtuple("Card", "rank suit")


def experiment(pool, event, names="c", **keys):
    return {"kind": "experiment", "draws": [{"names": names, "from": pool} | keys], "events": {"A": event}}


def chance(problem):
    return exact(answer(problem, "probability", of="A")["p"]["A"])


@pytest.mark.parametrize(
    ("typed", "event"),
    [("true", "c == true"), ("true", "c"), ("True", "c == True"), ("TRUE", "c == TRUE"), ("true", "c == 'true'")],
)
def test_true_and_false_are_drawn_as_truth_values(typed, event):
    problem = experiment({typed: 0.3, "false": 0.7}, event)
    assert chance(problem) == Fraction(3, 10)
    assert warnings_of(spec_text(problem, {"ask": "probability", "of": "A"})) == []


def test_true_and_false_as_colours():
    problem = {
        "kind": "code",
        "colors": ["true", "false"],
        "pegs": 3,
        "repeats": True,
        "events": {"A": "count(true) == 2"},
    }
    assert chance(problem) == Fraction(3, 8)


@pytest.mark.parametrize(
    ("pool", "event", "cause"),
    [
        ("[0, 1, true]", "c == 1", "as a word"),
        ("[red blue, green]", "c == green", "comma"),
        ("{r: [1], s: [a]}", "c == a", "s(...)"),
        ("[10%, 20%]", "c != c", "0.1 for 10%"),
        ("{red: 0.3, blue: 0.6}", "c == red", "add up to 0.9"),
        ("{1..3: 2, 4: 1}", "c == 4", "one word"),
        ("[red, red, rde, blue]", "c == red", "nearly 'red'"),
        ("[{colour: green, n: 1}, {colour: gren, n: 2}, {colour: green, n: 3}]", "n(c) == 1", "nearly 'green'"),
        ("{rank: [ace], suit: [clubs]}", "rank(c) == clubs", "choose from ace"),
        ("{rank: [ace, 2], suit: [clubs]}", "2 != suit(c)", "choose from clubs"),
        ("{rank: [ace], suit: [clubs]}", "'rank(c) in [ace, clubs]'", "choose from ace"),
        ("[heads, tails]", "count(true) == 1", "choose from heads, tails"),
        ("{r: [1, 2]}", "count(r(c) > 1) == 1", "one value"),
    ],
)
def test_a_doubtful_value(pool, event, cause):
    problem = f"{{kind: experiment, draws: [{{names: c, from: {pool}}}], events: {{A: {event}}}}}"
    assert cause in str(refusal(f"title: T\nproblem: {problem}\nquestions: {{a: {{ask: probability, of: A}}}}"))


def random_event(dice, depth=2):
    """An expression that is also Python."""
    one, other = dice.sample("xyz", 2)
    rank, suit = dice.choice(RANKS), dice.choice(SUITS)
    if depth and dice.random() < 0.6:
        return (
            f"({random_event(dice, depth - 1)} {dice.choice(['and', 'or', 'and not'])} {random_event(dice, depth - 1)})"
        )
    return dice.choice(
        [
            f"rank({one}) == {rank}",
            f"suit({one}) != {suit}",
            f"suit({one}) == suit({other})",
            f"{one} == {other}",
            f"{suit} in {one}",
            f"count({dice.choice([rank, suit])}) == {dice.randint(0, 2)}",
            f"count(rank({one})) == 2",
            f"all(suit(c) != {suit} for c in [{one}, {other}])",
            f"any(count(s) == 2 for s in [{rank}, {suit}])",
        ]
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(80))
def test_random_events_of_cards(seed):
    dice = random.Random(seed)
    event = random_event(dice, seed % 3)
    replace = dice.random() < 0.5
    pack = [Card(*card) for card in product(RANKS, SUITS)]
    pool = {"rank": RANKS, "suit": SUITS}
    if seed % 2:
        pack = dice.choices(pack, k=3) + pack[::4]
        pool = [card._asdict() for card in pack]

    def happens(hand):
        names = {word: word for word in ["king", *SUITS]} | dict(zip("xyz", hand, strict=True))
        names |= {"rank": lambda card: card.rank, "suit": lambda card: card.suit}
        return eval(event, names | {"count": lambda wanted: sum(wanted in card for card in hand)})

    hands = list(product(pack, repeat=3) if replace else permutations(pack, 3))
    problem = experiment(pool, event, list("xyz"), replace=replace)
    assert chance(problem) == Fraction(sum(map(happens, hands)), len(hands)), event
    assert write_up(problem, "probability", of="A")  # it holds its cases to the count


@pytest.mark.parametrize(
    ("event", "hands"),
    [
        ("any(count(s) == 5 for s in [clubs, diamonds, hearts, spades])", 4 * comb(13, 5)),
        ("all(suit(card) == suit(a) for card in [b, c, d, e])", 4 * comb(13, 5)),
        ("count(hearts) == 2", comb(13, 2) * comb(39, 3)),
    ],
)
def test_a_hand_of_five_fits_the_limit_if_only_its_suits_matter(event, hands):
    pack = {"rank": list(range(1, 14)), "suit": ["clubs", "diamonds", "hearts", "spades"]}
    assert chance(experiment(pack, event, list("abcde"), replace=False)) == Fraction(hands, comb(52, 5))


@pytest.mark.parametrize(
    ("pool", "event", "cause"),
    [
        ({"rank": [1], "suit": 3}, "true", "'suit' needs a list"),
        ({"max": [1]}, "true", "rename"),
        ([{"rank": 1}, {"suit": 1}], "true", "same parts"),
        ([[1, 2]], "true", "rank: ["),
        ({"rank": [1]}, "c.rank == 1", "write rank(c)"),
        ({"rank": [1]}, "rank(3) == 1", "3 has no rank"),
        ({name: list(range(30)) for name in "uvw"}, "true", "limit"),
    ],
)
def test_a_mistake_in_parts(pool, event, cause):
    assert cause in str(refusal(spec_text(experiment(pool, event), {"ask": "probability", "of": "A"})))


def scored(code, guess):
    """As at the table: take away the exact matches, then pair off what is left."""
    left = [(mine, yours) for mine, yours in zip(code, guess, strict=True) if mine != yours]
    unmatched = [mine for mine, _ in left]
    for _, colour in left:
        if colour in unmatched:
            unmatched.remove(colour)
    return len(code) - len(left), len(left) - len(unmatched)


@pytest.mark.parametrize("seed", range(12))
def test_black_and_white_pegs(seed):
    colours = ["black", "white", "red"]
    dice = random.Random(seed)
    guess = dice.choices(colours, k=4)
    scores = [scored(code, guess) for code in product(colours, repeat=4)]
    black, white = dice.choice(scores)
    event = f"black({', '.join(guess)}) == {black} and white([{', '.join(guess)}]) == {white}"
    problem = {"kind": "code", "colors": colours, "pegs": 4, "repeats": True, "events": {"A": event}}
    assert chance(problem) == Fraction(scores.count((black, white)), 81)
    assert write_up(problem, "probability", of="A")


def test_neighbours_may_be_given_as_a_list_but_not_sought_with_in():
    code = {"kind": "code", "colors": ["a", "b", "c"], "pegs": 3}
    assert chance(code | {"events": {"A": "in_a_row([a, b])"}}) == Fraction(2, 6)
    sought = spec_text(code | {"events": {"A": "[a, b] in code"}}, {"ask": "probability", "of": "A"})
    assert "in_a_row" in str(refusal(sought))


def test_a_guess_is_as_long_as_the_code():
    problem = {"kind": "code", "colors": ["a", "b"], "pegs": 2, "events": {"A": "black(a) == 1"}}
    whole = problem | {"events": {"A": "code == [a, b, a]"}}
    assert "list 2 colours" in str(refusal(spec_text(whole, {"ask": "probability", "of": "A"})))
    assert "a guess has 2 pegs" in str(refusal(spec_text(problem, {"ask": "probability", "of": "A"})))
