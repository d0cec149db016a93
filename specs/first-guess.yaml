# black(...) and white(...) are the pegs that a guess earns in Mastermind.
title: A first guess

statement: Your first guess at a secret code is red, red, green.

problem:
  kind: code
  colors: [red, green, blue, yellow]
  pegs: 3
  repeats: true
  events:
    N:
      text: The guess earns no peg at all.
      when: black(red, red, green) + white(red, red, green) == 0
    T:
      text: The guess earns exactly two black pegs.
      when: black(red, red, green) == 2
    W:
      text: The guess earns one black and two white pegs.
      when: black(red, red, green) == 1 and white(red, red, green) == 2
    G:
      text: The third peg of the code is green.
      when: peg3 == green

questions:
  a:
    ask: probability
    of: [N, T, W]
    points: 6
    expect: {p: {N: 1/8, T: 9/64, W: 1/32}}
  b: {ask: probability, of: G | T, points: 2}
