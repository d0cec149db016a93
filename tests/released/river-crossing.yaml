# A puzzle whose variables hold words, with a rule that every state must keep.
title: The fox, the goose and the beans

statement: |
  A farmer must take a fox, a goose and a sack of beans from the west bank of a river to the east. The boat holds
  the farmer and one of them. Left without the farmer, the fox eats the goose, and the goose eats the beans.

problem:
  kind: puzzle
  words: [west, east]
  state: {farmer: west, fox: west, goose: west, beans: west}
  actions:
    row {bank}:                 # one action for each bank
      for: {bank: [east, west]}
      if: farmer != bank
      then: {farmer: bank}
    fox {bank}: {for: {bank: [east, west]}, if: fox == farmer != bank, then: {farmer: bank, fox: bank}}
    goose {bank}: {for: {bank: [east, west]}, if: goose == farmer != bank, then: {farmer: bank, goose: bank}}
    beans {bank}: {for: {bank: [east, west]}, if: beans == farmer != bank, then: {farmer: bank, beans: bank}}
  allowed: goose == farmer or (goose != fox and goose != beans)
  goal: farmer == fox == goose == beans == east

questions:
  a: {ask: count, points: 2, expect: {states: 10}}
  b: {ask: search, algorithm: dfs, steps: 4, points: 5}
  c: {ask: best_path, points: 3, expect: {cost: 7}}
