# A grid world. With no `statement` or `prompt`, the spec words itself.
title: The frozen pond

problem:
  kind: gridworld
  map: |                        # . open, S the start, # a wall, a number an exit
    .   .   .  +10
    S   #   .  -10
  noise: 0.2                    # half of it goes to each side
  living_reward: 0
  discount: 0.9

questions:
  a: {ask: value_iteration, iterations: 3, marks: {rounds: 1}, points: 4}
  b:
    ask: policy_evaluation
    policy: |                   # laid out like the map
      E E E .
      N # N .
    iterations: 2
    initial: 5
    points: 3
  c:
    ask: policy_iteration
    policy: E
    with: {noise: 0}
    rows: 3
    points: 6
  d:
    ask: best_policy
    with: {noise: 0, living_reward: -1, discount: 1, exits: entry}      # here an exit pays as it is entered
    marks: {values: 2, q: 2, policy: 1}
    points: 5
    expect: {values: {"(2,1)": 7}}
