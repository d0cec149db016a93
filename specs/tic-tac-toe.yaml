# To play it, and to keep the game as a spec like this one:
#     workings play tic-tac-toe.yaml --players human,human --save my-game.yaml
title: Tic-tac-toe

problem:
  kind: mnk
  rows: 3
  columns: 3
  k: 3
  win_score: 1

questions:
  a:
    ask: replay
    moves: [a1, b2, c3, c1, a3, a2, b3]     # column letter, then row from the top
    points: 4
    expect: {over: true, value: 1}
  b:
    ask: best_move
    after: [a1, b2, c3]
    points: 3
    prompt: Go back to the fourth move of the game in (a). What should O play?
    expect: {value: 0}
  c:
    ask: replay
    moves: [a1, b2, c3, b1, b3, a3, c1, c2, a2]
    points: 2
    prompt: Record a game that ends in a draw.     # with a prompt, the sheet does not list the moves
    expect: {over: true, value: 0}
  d:
    ask: count
    points: 1
    expect: {games: 255168}
