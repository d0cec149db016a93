# Any finite experiment: dice, coins, cards, balls from an urn.
title: Two dice

statement: A red die and a blue die are rolled.

problem:
  kind: experiment
  draws:
    - names: [red, blue]        # the names that the events use
      from: [1, 2, 3, 4, 5, 6]  # for an urn, give counts: {white: 3, black: 2}
      replace: true
  events:
    A: {when: red % 2 == 0, text: The red die is even.}
    S: {when: red + blue == 7, text: The sum is 7.}
    H: {when: red + blue >= 9, text: The sum is 9 or more.}

questions:
  a:
    ask: probability
    of: [A, S, H]
    points: 3
    expect: {p: {A: 1/2, S: 1/6, H: 5/18}}
  b: {ask: probability, of: [A or H, H | A, not H], points: 3}
  c: {ask: independence, points: 4}
