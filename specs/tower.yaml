# Planning with blocks. The blocks are drawn, since the atoms place every one.
title: Turning a tower
statement: >
  A robot's hand moves one block at a time. The table has room for them all.
problem:
  kind: planning
  objects: [A, B, C]
  start: [On(A, B), On(B, C), OnTable(C), Clear(A), Empty]
  goal: [On(B, A), On(C, B)]
  actions:
    PickUp(x):
      needs: [OnTable(x), Clear(x), Empty]
      adds: [Holding(x)]
      deletes: [OnTable(x), Clear(x), Empty]
    PutDown(x):
      needs: [Holding(x)]
      adds: [OnTable(x), Clear(x), Empty]
      deletes: [Holding(x)]
    Stack(x, y):
      needs: [Holding(x), Clear(y), x != y]
      adds: [On(x, y), Clear(x), Empty]
      deletes: [Holding(x), Clear(y)]
    Unstack(x, y):
      needs: [On(x, y), Clear(x), Empty]
      adds: [Holding(x), Clear(y)]
      deletes: [On(x, y), Clear(x), Empty]
questions:
  a: {ask: progress, actions: [Unstack(A, B), PutDown(A)], points: 3}
  b: {ask: regress, actions: [Stack(C, B), PickUp(C)], points: 2}
  c: {ask: plan, points: 4}
