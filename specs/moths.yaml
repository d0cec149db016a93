# Two classes in the plane: a margin, boosted stumps, logistic regression, merging, and the perceptron's error rule.
title: Moths at the lamp

statement: |
  Five moths came to a lamp. Each was scored for the spots and the bands on its wings, and then identified.

problem:
  kind: data
  target: Moth
  columns: [Spots, Bands, Moth]
  rows:
    - [1, 5, tiger]
    - [1, 1, ermine]
    - [4, 4, tiger]
    - [2, 2, ermine]
    - [5, 1, tiger]

questions:
  a:
    ask: margin
    positive: tiger
    points: 4
    expect: {weights: [-5, 1, 1], support: [1, 4, 5]}
  b:
    ask: boost
    positive: tiger
    rounds: 3
    stumps: [Spots > 3, Bands > 3, Spots < 6]
    points: 9
    expect: {correct: 5}
  c:
    ask: descend
    model: logistic
    positive: tiger
    rate: 0.5
    weights: [-2, 0, 0.5]
    steps: 2
    batch: 1
    points: 7
  d:
    ask: agglomerate
    linkage: complete
    distance: manhattan
    clusters: 2
    points: 6
  e:
    ask: perceptron
    positive: tiger
    rule: error
    rate: 0.1
    weights: [-7, 0, 0]
    zero: positive
    passes: 2
    points: 6
    expect: {weights: [-6.6, 1, 1.8], converged: true}
