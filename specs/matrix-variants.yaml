# A zero-sum game. In every variant one serve is dominated, and both players mix the two moves that they have left.
title: Serve and return
variants:
  draw:
    wins: {shuffle: 2..9, take: 3}
    losses: {shuffle: 1..6, take: 3}
  require:
    - wins[2] < wins[0] and losses[2] > losses[0]
    - answer("b", "value") != 0
statement: >
  In a game of table tennis, the server chooses a serve while the receiver chooses where to stand. A payoff is the
  server's lead after a long run of such points.
problem:
  kind: matrix
  players: [Server, Receiver]
  rows: [Long, Short, Lob]
  columns: [Near, Far]
  payoffs:
    - ["<<wins[0]>>", "<<-losses[0]>>"]
    - ["<<-losses[1]>>", "<<wins[1]>>"]
    - ["<<wins[2]>>", "<<-losses[2]>>"]
questions:
  a: {ask: dominance, points: 2}
  b: {ask: equilibria, points: 10}
