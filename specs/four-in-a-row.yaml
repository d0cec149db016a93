# To play against the program:
#     workings play four-in-a-row.yaml
# To hand in the code as a notebook and the theory as a Word document:
#     workings run four-in-a-row.yaml -f ipynb,docx --no-theory
title: Four in a row on a 5 × 5 board

problem:
  kind: mnk
  rows: 5
  columns: 5
  k: 4
  marks: [X, T]
  line_scores: [1, 10, 100]     # for a run that holds 1, 2 or 3 marks of one player and none of the other

questions:
  a:
    ask: evaluate
    after: &sample [c3, b2, d3, b3, b4, d2]     # a YAML anchor, used again below
    points: 8
    prompt: Evaluate the sample position term by term, and say why this evaluation is a reasonable one.
  b:
    ask: best_move
    after: *sample
    depth: 2
    points: 6
    prompt: Which move does minimax choose in the sample position?
  c:
    ask: best_move              # with no depth, the values are proved
    with: {win_score: 1}
    marks: {value: 1}           # the form asks for this alone
    points: 3
    prompt: What is the game worth if both sides play perfectly from the empty board?
    expect: {value: 0}
  d:
    ask: replay
    moves: [a1, c3, b1, c2, c1, d1, b3, d2, c4, b4, e4, a5]
    points: 3
    prompt: This game was played between a human, as X, and the program. Show each position, and say how it ends.
    show_moves: true            # otherwise a prompt is taken to ask for the moves
    expect: {over: true}
