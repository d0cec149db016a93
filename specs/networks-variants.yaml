# In every variant the network is wrong enough to learn, so that each weight moves by more than its rounding.
title: A frost alarm
variants:
  draw:
    cold: [1, 1.5]
    wind: [0.5, 0.8]
    a: {shuffle: [-0.6, -0.4, 0.3, 0.8], take: 2}
    b: {shuffle: [-0.7, -0.5, 0.2, 0.9], take: 2}
    y: {shuffle: [-1.6, -1.2, 0.9, 1.4], take: 2}
  require:
    - answer("a", "outputs", "Y") < 0.45
    - abs(answer("a", "sums", "A")) > 0.2 and abs(answer("a", "sums", "B")) > 0.2
statement: >
  A small network turns two readings from an orchard, `cold` and `wind`, into the chance of frost.
  Last night there was a frost, so the network is trained on that example.
problem:
  kind: network
  inputs: {cold: <<cold>>, wind: <<wind>>}
  units:
    A: {weights: {cold: "<<a[0]>>", wind: "<<a[1]>>"}, bias: 0.2}
    B: {weights: {cold: "<<b[0]>>", wind: "<<b[1]>>"}}
    Y: {weights: {A: "<<y[0]>>", B: "<<y[1]>>"}, bias: 0.1}
  target: {Y: 1}
questions:
  a: {ask: forward, points: 4, marks: {sums: 3, outputs: 3, loss: 2}}
  b: {ask: backprop, rate: 2, points: 8, marks: {deltas: 3, gradients: 3, weights: 2}}
