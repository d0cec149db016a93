def game(*payoffs, rows=("U", "D"), columns=("L", "R")):
    return {"kind": "matrix", "rows": rows, "columns": columns, "payoffs": payoffs}


COORDINATION = game([[4, 1], [0, 0]], [[1, -1], [2, 4]])
DILEMMA = game([[3, 3], [0, 5]], [[5, 0], [1, 1]])

TWINS = [
    ({"ask": "dominance"}, DILEMMA, COORDINATION),
    ({"ask": "equilibria"}, COORDINATION, DILEMMA),
    ({"ask": "equilibria", "rows": 2}, game([4, -2], [-1, 2]), game([1, 1], [0, 3])),
]
