# In every variant the first query follows, by a proof of the same shape, and the second has a counter-model.
title: What follows?
variants:
  draw:
    atom: {shuffle: [P, Q, R, S]}
    sign: {shuffle: ["", "", "not ", "not "]}
    other: [P, Q, R, S, not P, not Q, not R, not S]
  require:
    - answer("b", "entailed")
    - not answer("c", "entailed")
problem:
  kind: logic
  knowledge:
    - <<atom[0]>> or <<sign[0]>><<atom[1]>>
    - <<atom[0]>> -> <<sign[2]>><<atom[2]>> and <<sign[3]>><<atom[3]>>
    - <<sign[0]>><<atom[1]>> -> <<sign[2]>><<atom[2]>>
questions:
  a: {ask: cnf, points: 2}
  b: {ask: entails, query: "<<sign[2]>><<atom[2]>>", points: 4}
  c: {ask: entails, query: <<other>>, method: table, points: 2}
