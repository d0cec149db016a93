# A decision, and the value of information.
title: A second-hand bicycle
statement: >
  You may buy a second-hand bicycle or walk away. Its frame is sound or cracked.
  A test ride may reveal a creak, though sound frames creak too. Utilities are in euros.
problem:
  kind: bayes_net
  variables:
    Frame: {values: [sound, cracked], p: 0.75}
    Ride: {values: [quiet, creaks], parents: [Frame], p: {sound: 0.8, cracked: 0.2}}
  decision: {name: Choice, values: [buy, walk]}
  utility:
    parents: [Choice, Frame]
    values:
      buy, sound: 80
      buy, cracked: -160
      walk, sound: 0
      walk, cracked: 0
questions:
  a: {ask: decide, points: 3}
  b: {ask: decide, given: {Ride: creaks}, points: 4}
  c: {ask: decide, observe: Ride, points: 7}
