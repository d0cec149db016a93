# Every variant is a map on which greedy search goes wrong and A* has to reopen a node.
title: A misleading estimate
variants:
  draw:
    names: {shuffle: [A, B, C]}   # so that a neighbour's path is of no use
    x: <<names[0]>>
    y: <<names[1]>>
    z: <<names[2]>>
  require:
    - answer("a", "cost") > answer("b", "cost")
    - answer("c", "admissible") and not answer("c", "consistent")
    - len(answer("b", "expanded")) == 6   # of five nodes, so one is taken twice
statement: On this road map, each node has an estimate h of the cost that is left.
problem:
  kind: graph
  directed: true
  edges:
    - [S, <<x>>, <<1..2>>]
    - [S, <<y>>, <<1..4>>]
    - [<<x>>, <<z>>, <<1..2>>]
    - [<<y>>, <<z>>, <<2..5>>]
    - [<<z>>, G, <<5..9>>]
  start: S
  goal: G
  heuristic: {S: <<2..6>>, <<x>>: <<5..9>>, <<y>>: <<1..4>>, <<z>>: <<1..3>>}
questions:
  a: {ask: search, algorithm: greedy, fill_in: false, lines: 2, points: 2}
  b: {ask: search, algorithm: astar, rows: 7, points: 6}
  c: {ask: heuristic_check, points: 2}
