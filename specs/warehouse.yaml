# Answers that are formulas or sums. A student may write any that is equal: `MN·2^(MN+2)` will do for question a.
title: A warehouse robot
maths: true
variants:
  draw:
    rows: 3..6
    columns: 7..9
    crates: 2..4
statement: |
  A robot sweeps a warehouse of $M \times N$ squares. It stands on one square and faces north, east, south or west.
  Each square is either dusty or clean.

questions:
  a:
    ask: value
    prompt: How many states are there?
    symbols: [M, N]
    value: 4 * M * N * 2**(M * N)
    note: The robot has $MN$ squares and 4 directions, and each of the $MN$ squares has 2 states of its own.
    points: 2
  b:
    ask: value
    prompt: >
      Now every square is clean, the robot has no direction, and $K$ crates that look alike stand on $K$ of the other
      squares. How many states are there?
    symbols: [M, N, K]
    where: K < M * N
    value: MN · choose(MN - 1, K)
    note: The robot takes one of $MN$ squares, and the crates any $K$ of the others. Their order does not matter.
    points: 2
  c:
    ask: value
    prompt: How many states does question b have with <<rows>> rows, <<columns>> columns and <<crates>> crates?
    value: rows * columns * choose(rows * columns - 1, crates)
    points: 1
  d:
    ask: value
    prompt: >
      The robot has $b \ge 2$ actions in every state. How many nodes does its search tree have at depths 0 to $d$?
      Give a closed form.
    symbols: [b, d]
    value: (b^(d + 1) - 1) / (b - 1)
    note: Depth $k$ has $b^k$ nodes, and $1 + b + b^2 + \dots + b^d$ is a geometric series.
    points: 2
