# In every variant the number of neighbours changes the class, and the perceptron makes four updates.
title: Ripe or not
variants:
  draw:
    x: {shuffle: 1..6}
    y: {shuffle: 1..6}
  require:
    - answer("a", "class") != answer("b", "class")
    - len(answer("c", "updates")) == 4
statement: Five plums were scored for colour and softness, and then tasted.
problem:
  kind: data
  columns: [colour, softness, taste]
  target: taste
  rows:
    - ["<<x[0]>>", "<<y[0]>>", sweet]
    - ["<<x[1]>>", "<<y[1]>>", sour]
    - ["<<x[2]>>", "<<y[2]>>", sweet]
    - ["<<x[3]>>", "<<y[3]>>", sour]
    - ["<<x[4]>>", "<<y[4]>>", sweet]
questions:
  a: {ask: nearest, values: &new {colour: "<<x[5]>>", softness: "<<y[5]>>"}, k: 1, distance: manhattan, points: 2}
  b: {ask: nearest, values: *new, k: 3, distance: manhattan, marks: {neighbours: 1, class: 1}, points: 2}
  c: {ask: perceptron, positive: sweet, passes: 1, points: 4}
