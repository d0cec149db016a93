# Values with parts. Each part is a function, and count(hearts) counts the cards with that part.
title: Three cards from a short pack

statement: A piquet pack is shuffled, and a hand is dealt.

problem:
  kind: experiment
  draws:
    - names: [first, second, third]
      from:
        rank: [7, 8, 9, 10, jack, queen, king, ace]
        suit: [clubs, diamonds, hearts, spades]
      replace: false
  events:
    A: {when: count(ace) >= 1, text: At least one card is an ace.}
    F: {when: suit(first) == suit(second) == suit(third), text: All three cards have the same suit.}
    H: {when: suit(first) == hearts, text: The first card is a heart.}

questions:
  a:
    ask: probability
    of: [A, F]
    points: 4
    expect: {p: {A: 421/1240, F: 7/155}}
  b: {ask: probability, of: [F and H, H | F], points: 2}
  c: {ask: independence, events: [F, H], points: 2}
