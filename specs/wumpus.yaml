# Propositional logic, in a corner of the wumpus world of Yob's game and of Russell and Norvig's textbook.
title: Where is the wumpus?
statement: |
  An explorer stands in a cave of square rooms. There is a stench in a room exactly if the wumpus is in a room next to
  it. She has been in room A, which is next to B and C, and in room B, which is next to A, D and E. She smelt nothing in
  A, and a stench in B. The wumpus is not in A, or she would not be alive.

  `StenchA` means "there is a stench in A", `WB` means "the wumpus is in B", and so on.

problem:
  kind: logic
  knowledge:
    - StenchA <-> WB or WC
    - StenchB <-> WA or WD or WE
    - not StenchA
    - StenchB
    - not WA

questions:
  a: {ask: truth_table, of: StenchA <-> WB or WC, points: 2, expect: {rows: 8, models: 4}}
  b: {ask: cnf, points: 3}
  c: {ask: entails, query: not WC and (WD or WE), points: 4, expect: {entailed: true}}
  d: {ask: entails, query: WD, method: dpll, pure: second, points: 3, expect: {entailed: false}}
