# A hidden Markov model.
title: The coffee machine
statement: >
  Each day a coffee machine is clean or clogged. You cannot see inside, but you can taste whether the day's coffee
  is good or bitter.
problem:
  kind: hmm
  initial: {clean: 0.8, clogged: 0.2}
  transition:
    clean: {clean: 0.8, clogged: 0.2}
    clogged: {clean: 0.3, clogged: 0.7}
  emission:
    clean: {good: 0.9, bitter: 0.1}
    clogged: {good: 0.4, bitter: 0.6}
  observations: [good, bitter, bitter]
questions:
  a: {ask: filter, predict: 1, points: 6}
  b: {ask: smooth, marks: {backward: 1, beliefs: 1}, points: 6}
  c: {ask: viterbi, points: 6}
  d: {ask: stationary, points: 2}
