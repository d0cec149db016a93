# A hidden Markov model: the probability of one run of states, and a particle filter.
title: Where is the hedgehog?
statement: >
  Each night a hedgehog sleeps under the hedge, the logs or the shed. In the morning you see whether its food is eaten
  or left.
problem:
  kind: hmm
  initial: {hedge: 0.5, logs: 0.3, shed: 0.2}
  transition:
    hedge: {hedge: 0.6, logs: 0.3, shed: 0.1}
    logs: {hedge: 0.2, logs: 0.5, shed: 0.3}
    shed: {hedge: 0.1, logs: 0.2, shed: 0.7}
  emission:
    hedge: {eaten: 0.2, left: 0.8}
    logs: {eaten: 0.5, left: 0.5}
    shed: {eaten: 0.9, left: 0.1}
  observations: [eaten, left]
questions:
  a: {ask: sequence, states: [logs, hedge], observed: true, points: 3}
  b:
    ask: particles
    start: [hedge, hedge, logs, shed]
    random: [0.35, 0.72, 0.84, 0.22, 0.05, 0.81, 0.43, 0.66, 0.47, 0.55, 0.13, 0.26, 0.31, 0.93, 0.58, 0.77]
    points: 9
