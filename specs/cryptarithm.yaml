# Wide constraints: a sum written column by column with a carry, and then as one equation.
title: TO + GO = OUT
statement: |
  In the sum TO + GO = OUT, each letter stands for a different digit, and no number starts with 0. The variable C is the
  carry from the units into the tens.

problem:
  kind: csp
  variables: {O: null, T: null, C: [0, 1], G: null, U: null}
  domain: range(10)
  constraints:
    - different: [O, T, G, U]
    - for: {first: [T, G, O]}
      holds: "{first} > 0"
    - O + O == T + 10 * C
    - T + G + C == U + 10 * O

questions:
  a: {ask: propagate, method: forward, assign: {O: 1, T: 2}, points: 3, expect: {domains: {C: [0]}}}
  b:
    ask: backtrack
    inference: forward
    select: mrv
    assign: {O: 1}
    points: 4
    expect: {solution: {T: 2, G: 8, U: 0}}
  c:
    ask: count
    prompt: Dudeney's puzzle SEND + MORE = MONEY has the same rules. How many solutions does it have?
    with:
      variables: [S, E, N, D, M, O, R, Y]
      constraints:
        - different: [S, E, N, D, M, O, R, Y]
        - S > 0
        - M > 0
        - 1000*S + 100*E + 10*N + D + 1000*M + 100*O + 10*R + E == 10000*M + 1000*O + 100*N + 10*E + Y
    points: 4
    expect: {solutions: 1}
