# A table with two numeric columns, so that every answer has a plot.
title: Sorting mussels

statement: |
  A grower has measured the shells of six mussels, in centimetres, and graded each one for *market* or to *grow on*.

problem:
  kind: data
  target: Grade
  columns: [Length, Width, Grade]
  rows:
    - [5, 3, market]
    - [2, 2, grow on]
    - [4, 1, grow on]
    - [4, 4, market]
    - [3, 3, grow on]
    - [7, 2, market]

questions:
  a:
    ask: nearest
    values: {Length: 5, Width: 2}
    k: 3
    points: 4
    expect: {neighbours: [1, 3, 6], class: market}
  b:
    ask: perceptron
    positive: market
    weights: [-10, -2, -1]
    passes: 2
    expect: {weights: [-10, 2, 1], converged: true}
    points: 5
  c:
    ask: k_means
    prompt: Find two clusters by k-means.
    centres: [[2, 2], [3, 3]]
    points: 6
  d:
    ask: learn_tree
    measure: gini
    points: 9
