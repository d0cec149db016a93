# In every variant, hindsight overturns what filtering believed of the first day.
title: Is the neighbour at home?
variants:
  draw:
    stays: [0.75, 0.8, 0.85, 0.9, 0.95]
    lit: [0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8]
    timer: [0.15, 0.2, 0.25, 0.3, 0.35, 0.4]
    seen: [[lit, dark, dark], [dark, lit, lit]]
  require:
    - (answer("a", "beliefs", 0, "home") - 1/2) * (answer("b", "beliefs", 0, "home") - 1/2) < 0
statement: >
  Each evening your neighbour is at home or away. You see only whether the window is lit, which a timer sometimes does.
problem:
  kind: hmm
  initial: {home: 0.5, away: 0.5}
  transition:
    home: {home: <<stays>>, away: <<1 - stays>>}
    away: {home: <<1 - stays>>, away: <<stays>>}
  emission:
    home: {lit: <<lit>>, dark: <<1 - lit>>}
    away: {lit: <<timer>>, dark: <<1 - timer>>}
  observations: <<seen>>
questions:
  a: {ask: filter, points: 6}
  b: {ask: smooth, points: 6}
