# A game with chance. Every value is from the side of MAX, who moves first.
title: The coin game

statement: |
  Two players push their luck with a coin. Player 1 is MAX, and player 2 is MIN.

notes:
  - A common slip is to let a player with 2 points go bust on heads. That makes only 3 points.

problem:
  kind: coin
  outcomes:                     # add `p: 1/3` to each for a bent coin
    heads: {points: 1}
    tails: {points: 2}
  bust: 4

questions:
  a:
    ask: game_tree
    depth: 3                    # counts the players' moves; chance layers come on top
    points: 10
    prompt: |
      Draw the expectiminimax tree, with its chance layers. Give the value of every node.
    expect: {value: 3/4}
  b:
    ask: best_move
    after: [flip, heads, flip, heads]       # moves and chance outcomes, from the start
    depth: 1
    points: 3
    prompt: Both players have flipped heads. Going by the tree in (a), what should player 1 do now, and why?
    expect: {best: [flip], value: 3/2}
  c:
    ask: best_move                          # with no depth, play goes to the end
    after: [flip, heads, flip, heads]
    points: 2
    prompt: What should player 1 do in the same position, if the tree is not cut short?
    note: |
      The tree in (a) ends just after player 1's flip, so it counts the new points but not player 2's reply.
      That is the horizon effect: the gain in (b) comes from where the tree was cut.
    expect: {best: [stop, flip], value: 0}
