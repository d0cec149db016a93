# In every variant a positive test leaves the fault unlikely, and two make it likely.
title: A rare fault
variants:
  draw:
    rare: [0.02, 0.03, 0.04, 0.05, 0.06, 0.08]
    caught: [0.75, 0.85, 0.95]
    alarm: [0.05, 0.15, 0.25]
    heard: [0.6, 0.7, 0.8, 0.9]
  require:
    - answer("a", "distribution", "true") < 1/2 < answer("b", "distribution", "true")
statement: >
  A bearing may be cracked. A scan may show a flaw, and a cracked bearing often hums.
problem:
  kind: bayes_net
  variables:
    Cracked: {p: <<rare>>}
    Flaw: {parents: [Cracked], p: {true: <<caught>>, false: <<alarm>>}}
    Hums: {parents: [Cracked], p: {true: <<heard>>, false: 0.1}}
questions:
  a: {ask: posterior, of: Cracked, given: {Flaw: true}, method: enumeration, points: 3}
  b: {ask: posterior, of: Cracked, given: {Flaw: true, Hums: true}, method: enumeration, points: 3}
