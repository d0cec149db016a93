# In every variant the climb takes three steps, annealing accepts one worse proposal and rejects another, and no pair
# has the same parent twice.
title: Tuning an oven
variants:
  draw:
    a: 2..5
    b: 1..2
    u: {shuffle: 5..95, take: 7}
    genes: {shuffle: ["00101", "01011", "01110", "10000", "10111", "11001"], take: 4}
    x: 2..5
  require:
    - len(answer("a", "path")) == 4
    - any(answer("b", "steps", i, "accepted") and answer("b", "steps", i, "change") < 0 for i in range(3))
    - not all(answer("b", "steps", i, "accepted") for i in range(3))
    - all(pair[0] != pair[1] for pair in answer("c", "parents"))
statement: >
  An oven has a dial x for its heat and a dial y for its fan. A loaf's score depends on both.
problem:
  kind: function
  variables: {x: 0..7, y: 0..3}
  maximise: 35 - (x - <<a>>)**2 - 2 * (y - <<b>>)**2
questions:
  a: {ask: climb, start: {x: <<1..6>>, y: <<0..3>>}, rows: 5, points: 8}
  b:
    ask: anneal
    start: {x: <<x>>, y: 1}
    proposals: [{x: <<x + 1>>, y: 1}, {x: <<x + 1>>, y: 2}, {x: <<x + 1>>, y: 3}]
    temperatures: [10, 5, 2]
    random: ["<<u[0] / 100>>", "<<u[1] / 100>>", "<<u[2] / 100>>"]
    points: 5
  c:
    ask: evolve
    population: <<genes>>
    random: ["<<u[3] / 100>>", "<<u[4] / 100>>", "<<u[5] / 100>>", "<<u[6] / 100>>"]
    cuts: [2, 3]
    mutations: [[<<1..4>>, <<1..5>>]]
    points: 8
