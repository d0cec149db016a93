# One knowledge base, and the three ways to decide what it entails.
title: Who ate the cake?
statement: |
  The cake is gone, and only Ada, Ben and Cal were in the house. Ada never raids the kitchen without Ben, Ben never
  without Cal, and Cal only with Ada. `A` means "Ada ate some", and likewise `B` and `C`.

problem:
  kind: logic
  knowledge:
    - A or B or C
    - A -> B
    - B -> C
    - C -> A

questions:
  a: {ask: entails, query: A and C, method: table, points: 3, expect: {entailed: true}}
  b: {ask: entails, query: A and C, method: dpll, points: 3}
  c:
    ask: entails
    query: A
    with: {knowledge: [A or B or C, A -> B, B -> C]}
    points: 2
    expect: {entailed: false}
  d: {ask: truth_table, of: (A -> B) <-> (not B -> not A), true_first: true, points: 2, expect: {valid: true}}
