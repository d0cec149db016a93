# Reinforcement learning. Each step is [state, action, next state, reward].
title: A courier learns the town

problem:
  kind: episodes
  discount: 0.5
  episodes:
    - [[depot, ride, bridge, -2], [bridge, ride, square, -2], [square, deliver, done, 16]]
    - [[depot, ride, bridge, -2], [bridge, ride, bridge, -4], [bridge, walk, square, -3], [square, deliver, done, 8]]
    - [[depot, walk, square, -6], [square, deliver, done, 12]]
  actions:                      # without this, every action would be open in every state
    depot: [ride, walk]
    bridge: [ride, walk]
    square: [deliver]

questions:
  a: {ask: learn, algorithm: direct, points: 3}
  b: {ask: learn, algorithm: model, points: 3}
  c: {ask: learn, algorithm: td, rate: 0.5, initial: {square: 8}, points: 4}
  d:
    ask: learn
    algorithm: q_learning
    rate: 0.5
    points: 4
    expect: {q: {square: {deliver: 10}}}
  e:
    ask: learn
    algorithm: sarsa
    rate: 1/n                   # n counts the updates of each state and action
    initial: {bridge: {ride: 4, walk: 2}, square: {deliver: 8}}
    points: 4
