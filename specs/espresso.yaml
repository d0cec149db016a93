# A small decision process. Each outcome is [next state, probability, reward].
title: The espresso machine
statement: |
  Each day a café either **brews** with its espresso machine or, if it is scaled, may **descale** it instead.
  Brewing earns money but wears the machine, and one that breaks is never mended.
  A clean machine can also be run **gently**.

problem:
  kind: mdp
  discount: 1/2
  states:
    clean:
      gently: [[clean, 1, 3]]
      brew: [[clean, 1/2, 6], [scaled, 1/2, 6]]
    scaled:
      brew: [[scaled, 1/2, 4], [broken, 1/2, -2]]
      descale: [[clean, 1, -2]]
    broken: {}                  # no actions, so it is terminal

questions:
  a: {ask: value_iteration, iterations: 3, points: 4}
  b: {ask: policy_evaluation, policy: {clean: brew, scaled: descale}, points: 2}
  c: {ask: policy_iteration, points: 6}
  d:
    ask: best_policy
    with: {discount: 2/5}       # a café that cares less for tomorrow
    marks: {values: 2, q: 1, policy: 1}
    points: 4
    expect: {policy: {clean: [brew], scaled: [brew]}}
  e: {ask: value_iteration, iterations: 2, marks: {q_rounds: 1}, points: 4}
  f: {ask: policy_evaluation, policy: {clean: {gently: 1/3, brew: 2/3}, scaled: uniform}, points: 3}
