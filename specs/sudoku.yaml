# The board is recognised because the variables come row by row, and rows, columns and boxes all differ.
title: A small Sudoku
statement: Fill the board with the digits 1 to 4, so that each row, each column and each box has every digit once.

problem:
  kind: csp
  variables: [A1, A2, A3, A4, B1, B2, B3, B4, C1, C2, C3, C4, D1, D2, D3, D4]
  domain: [1, 2, 3, 4]
  constraints:
    - different: [A1, A2, A3, A4]
    - different: [B1, B2, B3, B4]
    - different: [C1, C2, C3, C4]
    - different: [D1, D2, D3, D4]
    - for: {n: [1, 2, 3, 4]}
      different: ["A{n}", "B{n}", "C{n}", "D{n}"]
    - for: {n: [1, 3]}
      different: ["A{n}", "A{n + 1}", "B{n}", "B{n + 1}"]
    - for: {n: [1, 3]}
      different: ["C{n}", "C{n + 1}", "D{n}", "D{n + 1}"]
  assign: {A1: 3, A4: 2, B2: 2, B3: 1, C2: 3, C3: 2, D1: 2, D4: 1}

questions:
  a: {ask: propagate, method: forward, points: 3}
  b: {ask: backtrack, inference: forward, select: mrv, steps: 4, points: 4}
  c:
    ask: count
    prompt: With fewer clues, how many solutions are there?
    with: {assign: {A1: 3, A4: 2, B2: 2, C2: 3, C3: 2}}
    points: 3
