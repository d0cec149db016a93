"""What a key and a sheet say."""

import pytest

from tests.helpers import documents, prose, spec_text, states, write_up


def net(chance):
    child = {"parents": ["A"], "p": {"true": chance, "false": "1/4"}}
    return {"kind": "bayes_net", "variables": {"A": {"p": "1/2"}, "B": child}}


def markdown(problem, question, **options):
    (text,) = (text for name, text in documents(spec_text(problem, question), "md", **options).items() if ".md" in name)
    return text.decode()


def test_an_estimate_says_how_many_samples_it_rests_on():
    random = ["0.1", "0.1", "0.1", "0.9", "0.9", "0.1"]
    blocks = write_up(net("1/2"), "sample", method="rejection", of="A", given={"B": True}, random=random)
    assert states(blocks, kept=2, samples="3 samples")


@pytest.mark.parametrize(
    "question", [{"ask": "posterior", "of": "A", "given": {"B": True}}, {"ask": "probability", "of": "A | B"}]
)
def test_a_sheet_allows_for_impossible_evidence_wherever_a_table_has_a_zero(question):
    assert "“none”" in markdown(net(1), question, questions_only=True)
    assert "“none”" not in markdown(net("1/2"), question, questions_only=True)


@pytest.mark.parametrize("question", [{"ask": "decide"}, {"ask": "posterior", "of": "B"}])
def test_the_sentence_on_impossible_evidence_can_be_translated(question):
    decision = {"name": "D", "values": ["go"]}
    problem = net(1) | {"decision": decision, "utility": {"parents": ["D"], "values": {"go": 1}}}
    problem["variables"]["A"]["p"] = 0
    phrases = {"The evidence is impossible: {evidence}.": "Unmöglich: {evidence}."}
    spec = spec_text(problem, question | {"given": {"A": True}}, phrases=phrases)
    assert "Unmöglich: " in documents(spec, "md")["doc.md"].decode()


def test_the_brief_key_works_out_the_value_of_information():
    payoffs = {"go, true": 8, "go, false": -8, "stay, true": 0, "stay, false": 0}
    decision = {"name": "D", "values": ["go", "stay"]}
    problem = net("1/2") | {"decision": decision, "utility": {"parents": ["D", "A"], "values": payoffs}}
    text = markdown(problem, {"ask": "decide", "observe": "A"}, detail="brief")
    assert "=4-0=4" in "".join(text.split())


def test_a_net_that_is_too_large_to_draw_lists_its_arrows():
    variables = {f"V{i}": {"parents": [f"V{i - 1}"] if i else []} for i in range(40)}
    told = prose({"kind": "bayes_net", "variables": variables}, "independence", of="V0, V1")
    assert all(f"V{i - 1} → V{i}" in told for i in range(1, 40))


def test_a_count_gives_the_number_of_values_of_every_variable():
    variables = {f"Node{i}": {"values": list("abc"[: 2 + i % 2])} for i in range(30)}
    text = markdown({"kind": "bayes_net", "variables": variables}, {"ask": "count"}, questions_only=True)
    sizes = text.partition("The number of values is")[2].partition(".")[0]
    assert sizes.count("Node") == len(variables)
