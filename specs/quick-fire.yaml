# A test of ticks alone. The wrong options are worked out from usual mistakes, anew for each variant.
title: Quick-fire test
penalty: 1/3   # with four options, a blind guess then earns nothing on average
variants: {seed: quick-fire}
problems:
  - title: Deliveries
    variants: {}
    statement: A van drives from S to G along one-way streets. Each street takes the minutes shown.
    problem:
      kind: graph
      directed: true
      edges:
        - [S, A, <<2..6>>]
        - [S, B, <<3..9>>]
        - [A, B, <<1..4>>]
        - [A, C, <<4..9>>]
        - [B, C, <<1..5>>]
        - [B, D, <<3..9>>]
        - [C, D, <<1..4>>]
        - [C, G, <<6..12>>]
        - [D, G, <<2..7>>]
      start: S
      goal: G
    questions:
      a:
        ask: search
        algorithm: ucs
        prompt: How long does the route take that the search finds?
        marks: {cost: 1}
        options: 4
        points: 3
      b:
        ask: choice
        prompt: Every street now takes one minute more. What happens to the quickest route?
        options:
          - It stays the same on every map.
          - It may change to one with fewer streets.
          - It may change to one with more streets.
          - Uniform-cost search may no longer find it.
        correct: B
        note: A route gains one minute for each of its streets, so one with fewer streets gains less, and may overtake.
        points: 3
  - title: A smoke alarm
    variants: {}
    problem:
      kind: bayes_net
      variables:
        Toast: {p: <<1..4>>/10}
        Alarm: {parents: [Toast], p: {true: <<6..9>>/10, false: <<1..3>>/20}}
    questions:
      a: {ask: probability, of: Toast | Alarm, options: 4, points: 3}
