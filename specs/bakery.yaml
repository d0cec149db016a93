# A round trip: one ant's tour and the pheromone that it leaves, and then simulated annealing.
title: The baker's round
statement: >
  Each morning a baker drives bread to four villages and comes back to the bakery in Ash. Distances are in kilometres.
problem:
  kind: tour
  distances:
    - [Ash, Bray, 2]
    - [Ash, Cole, 5]
    - [Ash, Dunn, 10]
    - [Ash, Elm, 4]
    - [Bray, Cole, 4]
    - [Bray, Dunn, 8]
    - [Bray, Elm, 5]
    - [Cole, Dunn, 5]
    - [Cole, Elm, 4]
    - [Dunn, Elm, 6]
questions:
  a:
    ask: ants
    start: Ash
    pheromone:
      - [Ash, Bray, 1]
      - [Ash, Cole, 3]
      - [Ash, Dunn, 4]
      - [Ash, Elm, 2]
      - [Bray, Cole, 2]
      - [Bray, Dunn, 2]
      - [Bray, Elm, 1]
      - [Cole, Dunn, 1]
      - [Cole, Elm, 4]
      - [Dunn, Elm, 3]
    random: [0.42, 0.71, 0.35]
    evaporation: 0.2
    deposit: 50
    points: 10
  b:
    ask: anneal
    start: [Ash, Cole, Bray, Dunn, Elm]
    proposals:
      - [Ash, Dunn, Bray, Cole, Elm]
      - [Ash, Bray, Dunn, Cole, Elm]
      - [Ash, Bray, Dunn, Elm, Cole]
      - [Ash, Bray, Cole, Dunn, Elm]
    temperatures: 8 / t
    random: [0.54, 0.62, 0.09, 0.33]
    points: 10
