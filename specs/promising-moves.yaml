# The selection step of Monte Carlo tree search. More exploration changes the path.
title: Which move to explore?
problem:
  kind: playouts
  tree:
    wins: 16
    visits: 40
    children:
      a:
        wins: 17
        visits: 24
        children: {d: {wins: 5, visits: 14}, e: {wins: 2, visits: 9}}
      b:
        wins: 5
        visits: 10
        children: {f: {wins: 1, visits: 3}, g: {wins: 3, visits: 4}, h: {wins: 1, visits: 2}}
      c:
        wins: 2
        visits: 6
        children: {i: {wins: 3, visits: 3}, j: {wins: 0, visits: 2}}
questions:
  a: {ask: select, c: 1/2, points: 3}
  b: {ask: select, points: 3}
