# A planning graph, and the heuristics of the relaxed task.
title: Painting a fence
statement: >
  A fence is to be painted, and the brush left clean. Dipping the brush loads it with paint, and rinsing washes it out.
problem:
  kind: planning
  start: [Clean]
  goal: [Painted, Clean]
  actions:
    Dip: {needs: [Clean], adds: [Loaded], deletes: [Clean]}
    Paint: {needs: [Loaded], adds: [Painted]}
    Rinse: {needs: [Loaded], adds: [Clean], deletes: [Loaded]}
questions:
  a: {ask: planning_graph, levels: 3, negations: needed, points: 6}
  b: {ask: relaxed, with: {goal: [Painted, Loaded]}, points: 4}
