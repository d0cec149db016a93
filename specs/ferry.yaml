# From a table of categories to a tree, its rules in Prolog, and naive Bayes. To try the tree on a day of your own:
#     workings consult ferry.yaml
title: Does the ferry sail?

statement: |
  The harbour master's log has the conditions on twelve mornings, and whether the island ferry sailed.

problem:
  kind: data
  target: Ferry
  columns: [Sea, Fog, Tide, Ferry]
  rows:
    - [calm, none, high, sails]
    - [calm, thick, low, waits]
    - [choppy, none, high, sails]
    - [rough, none, high, waits]
    - [calm, none, low, sails]
    - [choppy, none, low, waits]
    - [rough, thick, low, waits]
    - [calm, thin, low, sails]
    - [choppy, thin, high, sails]
    - [rough, thin, high, waits]
    - [calm, thin, high, sails]
    - [choppy, thin, low, waits]

questions:
  a:
    ask: learn_tree             # also: `measure: gini`, `depth: 2`
    points: 8
    expect: {impurity: 1, root: Sea, correct: 12}
  b:
    ask: rules
    points: 4
  c:
    ask: naive_bayes
    values: {Sea: choppy, Fog: thick, Tide: high}
    smoothing: 1
    points: 8
