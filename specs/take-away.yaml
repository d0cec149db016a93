# A game from its rules. `turn` is MAX or MIN, and passes after each move.
title: Take one, three or four

statement: |
  Counters lie on a table, and two players take some of them in turn. Whoever takes the last counter wins.

problem:
  kind: game
  state: {left: 6}
  show: "{left}"
  moves:
    take {n}:                   # one move for each n
      for: {n: [1, 3, 4]}
      if: n <= left
      then: {left: left - n}
  over: left == 0
  value: 1 if turn == MIN else -1       # the player who would move next has lost

questions:
  a: {ask: game_tree, points: 5, expect: {value: 1, move: take 4}}
  b:
    ask: best_move
    with: {state: {left: 14}}
    points: 3
    prompt: Can MAX win if the game starts with more counters?
    note: No. Every move is worth −1, so MIN wins whatever MAX does.
    expect: {value: -1}
