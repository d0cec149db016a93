title: A landing light
statement: >
  A light on a landing has one switch `up` the stairs and one `down`. A network of rectifiers decides how bright it is.
problem:
  kind: network
  inputs: {up: 1, down: 1/2}
  activation: relu
  units:
    any: {weights: {up: 2, down: 2}}
    both: {weights: {up: 3, down: 3}, bias: -3}
    lamp: {weights: {any: 1/2, both: -2/3}, activation: linear}
questions:
  a: {ask: truth_table, of: lamp, points: 4}
  b:
    ask: derivative
    of: lamp
    prompt: The lower switch sticks half way. How does the brightness respond to each weight, and to each switch?
    points: 10
    marks: {sums: 1, outputs: 1, deltas: 2, gradients: 4, inputs: 2}
  c:
    ask: count
    prompt: A whole house needs a larger network. How many parameters does it have?
    with: {inputs: null, units: null, layers: [12, 5, 4, 3]}
    points: 2
