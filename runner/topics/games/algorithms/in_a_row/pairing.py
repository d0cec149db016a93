"""Pairing strategies. With a pair of cells in each run, a defender answers a move in a pair with its partner."""


def can_pair(runs: list[int]) -> bool:
    """Whether disjoint pairs can be found, greedily, so that each run holds one. Then no run is ever filled."""
    while runs:
        once = twice = thrice = 0
        for run in runs:
            thrice |= twice & run
            twice |= once & run
            once |= run
        rest = [run for run in runs if (own := run & ~twice) & own - 1 == 0]
        if len(rest) == len(runs):  # no run has two cells to itself, so serve the tightest
            tightest = choice = min(runs, key=int.bit_count)
            for other in runs:
                if other != tightest and (shared := other & tightest) & shared - 1:
                    choice = shared  # these serve two runs at once
                    break
            first = _least_wanted(choice, twice, thrice)
            pair = first | _least_wanted(choice ^ first, twice, thrice)
            rest = [run & ~pair for run in runs if run & pair != pair]
            for run in rest:
                if not run & run - 1:
                    return False
        runs = rest
    return True


def _least_wanted(cells: int, twice: int, thrice: int) -> int:
    cells = cells & ~twice or cells & ~thrice or cells
    return cells & -cells
