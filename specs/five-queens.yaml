# Local search on a board: a climb with a tie, and a generation whose parents are picked by roulette.
title: Five queens
problem: {kind: queens, size: 5}
questions:
  a: {ask: climb, start: [2, 2, 3, 3, 5], rows: 4, lines: 0, points: 8}
  b:
    ask: evolve
    population: ["13542", "22415", "54321", "41153"]
    random: [0.47, 0.12, 0.81, 0.58]
    cuts: [2, 3]
    mutations: [[1, 1, 4], [4, 2, 5]]
    points: 8
