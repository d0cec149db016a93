# Sampling from a Bayes net, with the random numbers given.
title: Sampling seedlings
statement: >
  The light in a greenhouse decides how likely the soil is to dry out. Both affect whether a seedling thrives.
problem:
  kind: bayes_net
  variables:
    Light: {values: [low, medium, high], p: [0.2, 0.5, 0.3]}
    Dry: {parents: [Light], p: {low: 0.1, medium: 0.4, high: 0.8}}
    Thrives:
      parents: [Light, Dry]
      p:
        low, true: 0.1
        low, false: 0.3
        medium, true: 0.4
        medium, false: 0.9
        high, true: 0.2
        high, false: 0.7
questions:
  a:
    ask: sample
    method: prior
    of: Thrives
    random: [0.62, 0.55, 0.31, 0.08, 0.74, 0.46, 0.91, 0.27, 0.83]
    points: 5
  b:
    ask: sample
    method: rejection
    of: Thrives
    given: {Dry: true}
    random: [0.35, 0.12, 0.28, 0.15, 0.66, 0.88, 0.43, 0.57, 0.49, 0.21, 0.95]
    points: 5
  c:
    ask: sample
    method: weighting
    of: Light
    given: {Dry: true, Thrives: false}
    random: [0.45, 0.81, 0.13, 0.58]
    points: 5
