"""The same work for the peers, each with what makes it fastest."""

import networkx as nx
import pyspiel
from easyAI import Negamax, TranspositionTable
from open_spiel.python.algorithms.minimax import alpha_beta_search

from runner.topics.games.algorithms.in_a_row.geometry import Geometry


class Bitboard:
    """Four in a row for easyAI: bit masks, undo, and a key for its table."""

    def __init__(self, side):
        self.board, self.stones, self.turn, self.won = Geometry(side, side, 4), [0, 0], 0, False

    def possible_moves(self):
        taken = self.stones[0] | self.stones[1]
        return [cell for cell in range(self.board.size) if not taken >> cell & 1]

    def make_move(self, cell):
        mine = self.stones[self.turn] = self.stones[self.turn] | 1 << cell
        self.won = any(run & mine == run for run in self.board.through[cell])

    def unmake_move(self, cell):
        self.stones[self.turn] ^= 1 << cell
        self.won = False

    def switch_player(self):
        self.turn ^= 1

    def is_over(self):
        return self.won or self.stones[0] | self.stones[1] == self.board.everything

    def ttentry(self):
        return tuple(self.stones)

    def outcome(self):
        return -10_000 if self.won else 0

    def evaluation(self):
        if self.won:
            return -10_000
        mine, theirs, total, scores = self.stones[self.turn], self.stones[self.turn ^ 1], 0, (0, 1, 10, 100)
        for run in self.board.runs:
            if not run & theirs:
                total += scores[(run & mine).bit_count()]
            elif not run & mine:
                total -= scores[(run & theirs).bit_count()]
        return total


def easy_ai(side, depth=None):
    """The value of the empty board."""
    search = Negamax(depth or side**2, Bitboard.evaluation if depth else Bitboard.outcome, tt=TranspositionTable())
    search(Bitboard(side))
    return round(search.alpha)


def open_spiel(rows, columns, k):
    return alpha_beta_search(pyspiel.load_game(f"mnk(m={columns},n={rows},k={k})"))[0]


def networkx_maze(text):
    rows, graph = text.split(), nx.Graph()
    cells = {(r, c): symbol for r, row in enumerate(rows) for c, symbol in enumerate(row) if symbol != "#"}
    graph.add_edges_from(((r, c), to) for r, c in cells for to in ((r + 1, c), (r, c + 1)) if to in cells)
    start, end = (next(cell for cell in cells if cells[cell] == symbol) for symbol in "PE")
    return nx.astar_path_length(graph, start, end, lambda a, b: abs(a[0] - b[0]) + abs(a[1] - b[1]))
