# In every variant the action that pays more at once turns out to be the worse one.
title: Reap or wait
variants:
  draw:
    ripens: [0.5, 0.6, 0.7, 0.8]
    early: 11..19
    late: 20..29
  require:
    - answer("a", "rounds", 0, "green") == early
    - answer("a", "policy", "green") == ["wait"]
statement: >
  A farmer may reap a green field for <<early>>, or wait. Waiting ripens it with probability <<ripens>>.
  A ripe field brings <<late>>, or may be left to stand, at a risk of rotting.
problem:
  kind: mdp
  discount: 0.9
  states:
    green:
      reap: [[bare, 1, <<early>>]]
      wait: [[ripe, <<ripens>>], [green, <<1 - ripens>>]]
    ripe:
      reap: [[bare, 1, <<late>>]]
      wait: [[ripe, 0.5, 1], [bare, 0.5]]
    bare: {}
questions:
  a: {ask: value_iteration, iterations: 3, points: 6}
  b: {ask: policy_evaluation, policy: {green: wait, ripe: reap}, points: 2}
