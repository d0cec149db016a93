# A matrix game: dominance leaves two moves each, and those have three equilibria.
title: Two food vans
statement: >
  Ada and Ben each park a food van for the day, without knowing where the other will be. A payoff is the day's profit.
problem:
  kind: matrix
  players: [Ada, Ben]
  rows: [Park, Quay, School]
  columns: [Beach, Market, Station]
  payoffs:
    - [[6, 4], [2, 2], [3, 1]]
    - [[3, 2], [4, 6], [1, 4]]
    - [[2, 5], [3, 2], [7, 1]]
questions:
  a: {ask: dominance, points: 4}
  b: {ask: equilibria, points: 8}
