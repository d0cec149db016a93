# Probability by counting. The working is derived from the events' expressions, so you can change them freely.
title: Mastermind

notes: The events name four of the nine colours. The other five names change no answer.

problem:
  kind: code
  colors: [red, white, blue, yellow, green, orange, pink, grey, black]
  pegs: 4                       # all different, unless `repeats: true`
  events:
    Y:
      text: The third peg is yellow.
      when: peg3 == yellow
    B:
      text: The first or the third peg is blue.
      when: peg1 == blue or peg3 == blue
    R:
      text: A red peg is directly followed by a white one.
      when: in_a_row(red, white)

questions:
  a:
    ask: probability
    of: [B, R, Y]
    points: 6
    expect: {p: {B: 2/9, R: 1/24, Y: 1/9}}
  b: {ask: probability, of: [B and Y, B or Y, B | Y], points: 4}        # the bar means "given"
  c: {ask: probability, of: B | R, points: 3}
  d: {ask: probability, of: R | Y, points: 3}
  e:
    ask: independence
    events: [B, R, Y]
    points: 4
    prompt: Which pairs are independent? Justify each answer with a test.
