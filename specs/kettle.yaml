# A target of numbers: a line by least squares, the same with a penalty, and the first steps of gradient descent.
title: Waiting for the kettle

statement: |
  A camper timed a kettle on a gas stove four times, and noted the cups of water in it and the minutes until it boiled.

problem:
  kind: data
  target: Minutes
  columns: [Cups, Minutes]
  rows:
    - [1, 3]
    - [2, 4]
    - [4, 6]
    - [5, 9]

questions:
  a:
    ask: regress
    values: {Cups: 3}
    points: 7
    expect: {weights: [1.3, 1.4], error: 1.4, prediction: 5.5}
  b:
    ask: regress
    ridge: 4
    marks: {equations: 1, weights: 1}
    points: 4
    expect: {weights: [2.5, 1]}
  c:
    ask: descend
    rate: 0.1
    weights: [0, 1]
    steps: 2
    batch: 2
    points: 6
