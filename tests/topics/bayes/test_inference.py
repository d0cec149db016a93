import random
from fractions import Fraction
from math import prod

import networkx
import pyagrum
import pytest

import runner
from tests.helpers import answer, answers, documents, exact, refusal, spec_text, states, write_up
from tests.topics.bayes.nets import SMALL, RandomNet, mass


def numbers(mapping):
    return mapping and {key: exact(value) for key, value in mapping.items()}


@pytest.mark.parametrize("seed", range(25))
def test_every_way_to_a_posterior_agrees_with_the_full_table(seed):
    dice = random.Random(seed)
    net = RandomNet(dice)
    names = dice.sample(net.names, 5)
    asked = names[: dice.randint(1, 2)]
    given = net.evidence(dice, names[2 : dice.randint(2, 5)])
    hidden = [name for name in names if name not in asked and name not in given]
    worlds = net.worlds()
    evidence = mass(worlds, given)
    joint = {
        ", ".join(row): mass(worlds, given | dict(zip(asked, row, strict=True))) for row in net.combinations(asked)
    }
    question = {"ask": "posterior", "of": asked, "given": given}
    ways = [{}, {"prune": True}, {"order": hidden}, {"order": hidden, "prune": True}, {"method": "enumeration"}]
    questions = [question | way for way in ways]
    for found in [*answers(net.spec(), *questions), *answers(net.as_table(), question)]:
        assert exact(found["evidence"]) == evidence
        assert numbers(found["distribution"]) == ({key: p / evidence for key, p in joint.items()} if evidence else None)
    assert documents(spec_text(net.spec(), *questions, detail="result"), "json")


@pytest.mark.parametrize("seed", range(10))
def test_by_default_the_smallest_new_factor_is_next(seed):
    dice = random.Random(seed)
    net = RandomNet(dice, 9)
    asked, seen = dice.sample(net.names, 2)
    scopes = [{name, *net.parents[name]} - {seen} for name in net.names]
    hidden = [name for name in net.names if name not in (asked, seen)]

    def joined(variable):
        return [name for name in net.names if name != variable and any({name, variable} <= each for each in scopes)]

    for step in answer(net.spec(), "posterior", of=asked, given=net.evidence(dice, [seen]))["factors"]:
        best = min(hidden, key=lambda name: len(net.combinations(joined(name))))
        assert step == {"eliminated": best, "over": joined(best), "rows": len(net.combinations(joined(best)))}
        scopes = [set(joined(best)), *(scope for scope in scopes if best not in scope)]
        hidden.remove(best)
    assert not hidden


@pytest.mark.parametrize("seed", range(4))
def test_a_larger_net_agrees_with_pyagrum(seed):
    dice = random.Random(seed)
    net = RandomNet(dice, 22, zeros=False)
    peer = pyagrum.BayesNet()
    for name in net.names:
        peer.add(pyagrum.LabelizedVariable(name, name, net.values[name]))
    for name in net.names:
        for parent in net.parents[name]:
            peer.addArc(parent, name)
        for key, row in net.rows[name].items():
            peer.cpt(name)[dict(zip(net.parents[name], key, strict=True))] = [*map(float, row)]
    asked, *seen = dice.sample(net.names, 5)
    given = net.evidence(dice, seen)
    found = answer(net.spec(), "posterior", of=asked, given=given)["distribution"]
    wanted = pyagrum.getPosterior(peer, evs=given, target=asked).tolist()
    assert [float(Fraction(str(p).lstrip("~"))) for p in found.values()] == pytest.approx(wanted, rel=1e-5)


def random_event(dice, net, depth):
    """Its text, and its test of a world."""
    if not depth or dice.random() < 0.3:
        name = dice.choice(net.names)
        value = dice.choice(net.values[name])
        if dice.random() < 0.3:
            return f"{name} != {value}", lambda world: world[name] != value
        return name if value == "true" else f"{name}={value}", lambda world: world[name] == value
    (left, one), (right, other) = (random_event(dice, net, depth - 1) for _ in range(2))
    return dice.choice(
        [
            (f"not {left}", lambda world: not one(world)),
            (f"({left}, {right})", lambda world: one(world) and other(world)),
            (f"({left} or {right})", lambda world: one(world) or other(world)),
        ]
    )


@pytest.mark.parametrize("seed", range(15))
def test_events_agree_with_the_full_table(seed):
    dice = random.Random(seed)
    net = RandomNet(dice, 4)
    worlds = net.worlds()
    wanted = {}
    for _ in range(5):
        (text, holds), (condition, met) = (random_event(dice, net, 2) for _ in range(2))
        bottom = sum(p for world, p in worlds if met(world))
        wanted[text] = sum(p for world, p in worlds if holds(world))
        wanted[f"{text} | {condition}"] = sum(p for w, p in worlds if holds(w) and met(w)) / bottom if bottom else None
    for problem in (net.spec(), net.as_table()):
        assert numbers(answer(problem, "probability", of=list(wanted))["p"]) == wanted
        assert write_up(problem, "probability", of=list(wanted))


@pytest.mark.parametrize("seed", range(20))
def test_independence_agrees_with_networkx_and_the_full_table(seed):
    dice = random.Random(seed)
    net = RandomNet(dice, 6)
    graph = networkx.DiGraph({name: net.parents[name] for name in net.names}).reverse()
    worlds = net.worlds()
    claims = [dice.sample(net.names, dice.randint(2, 4)) for _ in range(3)]
    texts = [f"{x}, {y}" + f" | {', '.join(z)}" * bool(z) for x, y, *z in claims]
    found = answer(net.spec(), "independence", of=texts)
    for text, (x, y, *z) in zip(texts, claims, strict=True):

        def agrees(world, x=x, y=y, z=z):
            def chance(*names):
                return mass(worlds, {name: world[name] for name in (*names, *z)})

            return chance(x, y) * chance() == chance(x) * chance(y)

        rows = [dict(zip([x, y, *z], row, strict=True)) for row in net.combinations([x, y, *z])]
        assert found["separated"][text] == networkx.is_d_separator(graph, x, y, set(z))
        assert found["independent"][text] == all(map(agrees, rows))


def test_a_structure_has_no_verdict_by_numbers_and_a_table_none_by_arrows():
    net = {"kind": "bayes_net", "variables": {"A": None, "B": {}, "C": {"parents": ["A", "B"]}, "D": {"parents": "C"}}}
    assert answer(net, "independence", of="A, B | D") == {"ask": "independence", "separated": {"A, B | D": False}}
    assert states(write_up(net, "independence", of="A, B | D"), middle="C", descendant="D")
    assert states(write_up(net, "independence", of="A, B"), triple="A → C ← B", middle="C")
    table = {"kind": "joint", "variables": ["A", "B"], "rows": [["true", "x", "1/4"], ["true", "y", "3/4"]]}
    assert answer(table, "independence", of="A, B") == {"ask": "independence", "independent": {"A, B": True}}
    assert answer(table, "probability", of="A = false")["p"] == {"A = false": 0}


def test_the_free_parameters_are_counted():
    net = RandomNet(random.Random(3), 7)
    found = answer(net.spec(), "count")
    assert found["parameters"] == sum(len(row) - 1 for rows in net.rows.values() for row in rows.values())
    assert found["joint"] == len(net.worlds())


@pytest.mark.parametrize("seed", range(12))
def test_decisions_agree_with_the_full_table(seed):
    dice = random.Random(seed)
    net = RandomNet(dice, 4)
    causes = dice.sample(net.names, dice.randint(0, 2))
    observed = dice.sample(net.names, dice.randint(1, 2))
    given = net.evidence(dice, [name for name in dice.sample(net.names, 1) if name not in observed])
    payoffs = {(*row, action): dice.randint(-3, 3) for row in net.combinations(causes) for action in "pq"}
    utility = {"parents": [*causes, "Do"], "values": {", ".join(key): value for key, value in payoffs.items()}}
    problem = net.spec() | {"decision": {"name": "Do", "values": ["p", "q"]}, "utility": utility}

    def weighed(action, known):
        agreeing = [(world, p) for world, p in net.worlds() if known.items() <= world.items()]
        return sum(p * payoffs[*(world[cause] for cause in causes), action] for world, p in agreeing)

    found = answer(problem, "decide", given=given, observe=observed)
    assert write_up(problem, "decide", given=given, observe=observed)
    if not (evidence := mass(net.worlds(), given)):
        assert found["utilities"] is found["vpi"] is None
        return
    utilities = {action: weighed(action, given) / evidence for action in "pq"}
    outcomes = [given | dict(zip(observed, row, strict=True)) for row in net.combinations(observed)]
    informed = sum(max(weighed(action, known) for action in "pq") for known in outcomes) / evidence
    assert numbers(found["utilities"]) == utilities
    assert found["best"] == [action for action in "pq" if utilities[action] == max(utilities.values())]
    assert exact(found["vpi"]) == informed - max(utilities.values())


@pytest.mark.parametrize(("method", "draws"), [("prior", 2), ("weighting", 1)])
def test_evenly_spread_numbers_give_the_exact_posterior(method, draws):
    problem = {"kind": "bayes_net", "variables": {name: SMALL["variables"][name] for name in "ZX"}}
    tenths = [Fraction(i, 10) for i in range(10)]
    spread = [number for first in tenths for second in tenths for number in (first, second)] if draws == 2 else tenths
    found = answer(problem, "sample", method=method, of="X", given={"Z": "true"}, random=spread)
    assert exact(found["estimate"]["true"]) == Fraction(27, 27 + 14)


def test_rejection_stops_at_a_contradiction_and_an_unfinished_sample_is_dropped():
    keys = {"of": "Z", "given": {"X": "true"}, "random": [0.3, 0.1, 0.99, 0.9, 0.2]}
    found = answer(SMALL, "sample", method="rejection", **keys)
    kept = {"values": {"X": "true", "Y": "rain", "Z": "false"}, "weight": 1}
    assert found["samples"] == [{"values": {"X": "false"}, "weight": 0}, kept]
    assert answer(SMALL, "sample", method="prior", **keys)["estimate"] is None
    assert states(write_up(SMALL, "sample", method="rejection", **keys), numbers="1 number")


def test_a_variable_that_is_asked_and_given_is_certain():
    question = {"ask": "posterior", "of": ["X", "Z"], "given": {"Z": "false"}}
    text = spec_text(SMALL, question, question | {"method": "enumeration"}, meant=["Z"])
    found = runner.solve(runner.loads(text)).answers["a"]["distribution"]
    assert documents(text, "md")
    assert found == {"true, true": 0, "true, false": "3/59", "false, true": 0, "false, false": "56/59"}


def star(count):
    children = {f"C{i}": {"parents": ["Hub"], "p": {"true": 0.9, "false": 0.2}} for i in range(count)}
    return {"kind": "bayes_net", "variables": {"Hub": {"p": 0.5}} | children}


def test_work_that_is_too_large_is_refused_before_it_starts():
    question = {"ask": "posterior", "of": "C0"}
    order = ["Hub", *(f"C{i}" for i in range(1, 40))]
    error = refusal(spec_text(star(40), question | {"order": order}, question | {"method": "enumeration"}))
    assert error.status == 3
    assert f"a factor of {2**40:,} rows to sum out 'Hub'" in str(error)
    assert f"{2**41:,} terms" in str(error)
    assert answer(star(40), "posterior", of="C0")["distribution"]["true"] == "11/20"


def test_a_long_conjunction_is_evidence_and_a_long_result_is_stored_rounded():
    text = ", ".join(f"C{i}" for i in range(60))
    found = answer(star(60), "probability", of=text)["p"][text]
    assert found == f"~{(prod([0.9] * 60) + 0.2**60) / 2:.6g}"


def test_the_working_shows_each_factor_and_the_normalising():
    blocks = write_up(SMALL, "posterior", of="Z", order=["X", "Y"])
    assert states(blocks, variable="X")
    assert states(write_up(SMALL, "posterior", of="X", given={"Z": "true"}), total="P(Z = true) = 0.27 + 0.14 = 0.41")
    assert states(write_up(SMALL, "posterior", of="X", given={"Y": "fog"}), evidence="P(Y = fog) = 0")
