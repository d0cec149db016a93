# A puzzle from its rules: variables, actions and a goal. Expressions are written as in Python.
title: Measuring four litres

statement: |
  You have a 5-litre jug, a 3-litre jug and a tap. The jugs have no marks. A state is the number of litres
  in each jug.

problem:
  kind: puzzle
  state: {big: 0, small: 0}
  show: "({big}, {small})"      # how a figure labels a state
  actions:
    fill big: {if: big < 5, then: {big: 5}}
    fill small: {if: small < 3, then: {small: 3}}
    empty big: {if: big > 0, then: {big: 0}}
    empty small: {if: small > 0, then: {small: 0}}
    big to small:
      if: big > 0 and small < 3
      then:                     # both change at once, from the old values
        big: max(0, big + small - 3)
        small: min(3, big + small)
    small to big:
      if: small > 0 and big < 5
      then:
        big: min(5, big + small)
        small: max(0, big + small - 5)
  goal: big == 4

questions:
  a: {ask: search_tree, depth: 3, duplicates: path, points: 4}
  b: {ask: search, algorithm: bfs, steps: 4, points: 5, expect: {cost: 6}}
  c: {ask: count, points: 1, expect: {states: 16}}
