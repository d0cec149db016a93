# D-separation. The net needs no numbers.
title: What a power cut tells you
statement: >
  A storm can bring down a tree or flood the substation, and either can cut the power.
  Works on the line can cut it too. A cut sets off the freezer's alarm.
problem:
  kind: bayes_net
  variables:
    S: {about: Storm}
    T: {about: Tree, parents: [S]}
    F: {about: Flood, parents: [S]}
    W: {about: Works}
    C: {about: Cut, parents: [T, F, W]}
    A: {about: Alarm, parents: [C]}
questions:
  a: {ask: independence, of: ["T, F", "T, F | S", "T, F | S, A"], points: 3}
  b: {ask: independence, of: ["S, W", "S, A | T", "S, A | T, F"], points: 3}
