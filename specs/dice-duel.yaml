# A game with chance, from its rules. A move has `chance` in place of `then`.
title: A duel with a three-sided die

statement: |
  MAX and then MIN each make one move: **keep** a sure 2 points, or **roll** a fair die with faces 1, 3 and 4 and
  score the face. The higher score wins. The lead is MAX's score minus MIN's.

problem:
  kind: game
  state: {lead: 0, played: 0}   # MAX's score minus MIN's, and the moves made
  show: "lead {lead}"
  moves:
    keep:
      then:
        lead: lead + 2 if turn == MAX else lead - 2
        played: played + 1
    roll:
      chance:
        "{face}":               # one outcome for each face; with no `p` they are equally likely
          for: {face: [1, 3, 4]}
          then:
            lead: lead + face if turn == MAX else lead - face
            played: played + 1
  over: played == 2
  value: 1 if lead > 0 else -1 if lead < 0 else 0

questions:
  a: {ask: game_tree, points: 7}
  b: {ask: best_move, after: [roll, 1], points: 3, expect: {best: [keep]}}
