def logic(*knowledge):
    return {"kind": "logic", "knowledge": list(knowledge)}


FOLLOWS = logic("P -> Q", "P or R")
DOES_NOT = logic("P or Q", "P -> R")
SOME = logic("forall x. exists y. Likes(x, y)", "Likes(?x, ?y) -> Happy(?x)")
OTHERS = logic("forall x. exists y. Likes(y, x)", "Likes(?x, ?y) -> Happy(?x)")
ROAD = logic("Road(?x, ?y) -> Near(?x, ?y)", "Near(?x, ?y) -> Near(?y, ?x)", "Road(A, B)")
NO_WAY_BACK = logic("Road(?x, ?y) -> Near(?x, ?y)", "Near(?x, ?y) -> Near(?x, ?x)", "Road(A, B)")

TWINS = [
    ({"ask": "truth_table"}, logic("P -> Q", "P or R"), logic("P and Q", "P or R")),
    ({"ask": "cnf"}, FOLLOWS, DOES_NOT),
    ({"ask": "cnf"}, SOME, OTHERS),
    ({"ask": "entails", "query": "Q or R"}, FOLLOWS, logic("P -> Q", "P -> R")),
    ({"ask": "entails", "query": "Q or R", "method": "table"}, FOLLOWS, logic("P -> Q", "P -> R")),
    ({"ask": "entails", "query": "Q or R", "method": "dpll"}, FOLLOWS, logic("P -> Q", "P -> R")),
    ({"ask": "entails", "query": "Happy(Ann)"}, SOME, OTHERS),
    ({"ask": "chain", "query": "Near(B, ?z)"}, ROAD, NO_WAY_BACK),
    ({"ask": "chain", "query": "Near(B, ?z)", "direction": "backward"}, ROAD, NO_WAY_BACK),
    ({"ask": "satisfy"}, FOLLOWS, DOES_NOT),
    ({"ask": "satisfy", "marks": {"assignments": 1, "model": 1}}, logic("P or Q", "not P"), logic("P and Q", "not P")),
    ({"ask": "translate", "prompt": "Nobody is happy.", "sentence": "not Happy(?x)"}, SOME, SOME),
    ({"ask": "unify", "terms": ["P(?x, A)", "P(B, ?y)"]}, FOLLOWS, FOLLOWS),
]
