# Definite clauses, chained forward and backward, and written out in Prolog.
title: Island ferries
statement: |
  Ferries run one way between some islands. An island can be reached by one ferry, or by a ferry and then a longer trip.
  An island that can be reached from the port and has an inn is good for a holiday.

problem:
  kind: logic
  knowledge:
    - Ferry(?x, ?y) -> Reach(?x, ?y)
    - Ferry(?x, ?y) and Reach(?y, ?z) -> Reach(?x, ?z)
    - Inn(?x) and Reach(Port, ?x) -> Holiday(?x)
    - Ferry(Port, Gull)
    - Ferry(Gull, Seal)
    - Inn(Seal)

questions:
  a: {ask: chain, query: Holiday(Seal), points: 4, expect: {entailed: true}}
  b:
    ask: chain
    direction: backward
    query: Holiday(?w)
    prolog: true
    points: 5
    expect: {answers: [{"?w": Seal}]}
