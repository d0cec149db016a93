# With `gravity`, a mark falls to the lowest empty square of its column. To play it:
#     workings play connect-three.yaml
title: Connect three

problem:
  kind: mnk
  rows: 3
  columns: 4
  k: 3
  gravity: true
  board: |
    . . . .
    . . . .
    . X O .

questions:
  a: {ask: evaluate, points: 2}
  b:
    ask: game_tree
    algorithm: alphabeta
    order: best                 # each player tries its best move first
    depth: 2
    points: 5
  c: {ask: best_move, points: 3}
  d:
    ask: game_tree
    with: {board: null, columns: 3, symmetry: true}     # positions that mirror each other are one node
    depth: 2
    points: 3
