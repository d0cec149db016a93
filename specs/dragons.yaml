# First-order logic: unification, Skolem functions and resolution.
title: Dragons and their hoards
statement: |
  Every dragon guards some treasure. Whoever guards a treasure is sleepless or rich. No dragon that is sleepless is
  friendly. Ember is a friendly dragon.

problem:
  kind: logic
  knowledge:
    - forall x. Dragon(x) -> exists y. Treasure(y) and Guards(x, y)
    - forall x. (exists y. Treasure(y) and Guards(x, y)) -> Sleepless(x) or Rich(x)
    - not exists x. Dragon(x) and Sleepless(x) and Friendly(x)
    - Dragon(Ember) and Friendly(Ember)

questions:
  a:
    ask: unify
    terms:
      - Guards(?x, Hoard(?x))
      - Guards(Mother(?y), Hoard(Mother(Ember)))
    points: 2
    expect: {unifier: {"?x": Mother(Ember), "?y": Ember}}
  b:
    ask: unify
    terms:
      - Guards(?x, ?x)
      - Guards(?y, Hoard(?y))
    points: 1
    expect: {unifier: null}
  c: {ask: cnf, points: 4}
  d: {ask: entails, query: "Rich(?z)", points: 5, expect: {entailed: true, witnesses: [{"?z": Ember}]}}
  e: {ask: entails, query: forall x. Dragon(x) -> Rich(x), points: 2, expect: {entailed: false}}
