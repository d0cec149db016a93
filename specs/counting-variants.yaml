# In every variant, learning the first sock's colour makes a match likelier, but not likely.
title: Two socks
variants:
  draw:
    black: 6..15
    grey: 2..12
    red: 2..12
  require:
    - grey != red
    - answer("a", "p", "M") < answer("a", "p", "M | B") < 1/2
statement: Socks are taken out of a drawer in the dark.
problem:
  kind: experiment
  draws:
    - names: [first, second]
      from: {black: <<black>>, grey: <<grey>>, red: <<red>>}
      replace: false
  events:
    M: {when: first == second, text: The socks match.}
    B: {when: first == black, text: The first sock is black.}
questions:
  a: {ask: probability, of: [M, M | B, B | M], points: 6}
  b: {ask: independence, points: 2}
