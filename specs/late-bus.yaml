# A Bayes net: its size, probabilities, enumeration and variable elimination.
title: Why is the bus late?
statement: >
  Rain and a football match can each cause a traffic jam, and a jam tends to make the bus late.
  When it rains, the people at the stop usually carry umbrellas.
problem:
  kind: bayes_net
  variables:
    R: {about: Rain, p: 0.3}
    M: {about: Match, p: 0.2}
    J:
      about: Jam
      parents: [R, M]
      p:
        true, true: 0.9
        true, false: 0.6
        false, true: 0.7
        false, false: 0.1
    U: {about: Umbrellas, parents: [R], p: {true: 0.8, false: 0.1}}
    L: {about: Late, parents: [J], p: {true: 0.7, false: 0.2}}
questions:
  a: {ask: count, points: 3}
  b:
    ask: probability
    of: ["R, not M, J, U, L", "J | R", "M | J"]
    points: 6
  c: {ask: posterior, of: M, given: {J: true, U: true}, method: enumeration, prune: true, points: 3}
  d:
    ask: posterior
    of: M
    given: {L: true, U: true}
    order: [J, R]
    marks: {tables: 3, unnormalised: 1, distribution: 1}
    points: 5
  e: {ask: posterior, of: R, given: {L: true}, points: 5}
