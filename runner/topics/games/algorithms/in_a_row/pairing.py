"""Pairing strategies. With a pair of cells in each run, a defender answers a move in a pair with its partner."""


def can_pair(runs: list[int]) -> bool:
    """Whether disjoint pairs can be found, greedily, so that each run holds one. Then no run is ever filled."""
    while runs:
        once = twice = thrice = 0
        for run in runs:
            thrice |= twice & run
            twice |= once & run
            once |= run
        unshared = once ^ twice
        rest = [run for run in runs if (run & unshared).bit_count() < 2]
        if len(rest) == len(runs):  # no run has two cells to itself, so serve the tightest
            tightest = choice = min(runs, key=int.bit_count)
            for other in runs:
                if other != tightest and (shared := other & tightest).bit_count() > 1:
                    choice = shared  # these serve two runs at once
                    break
            first = _least_wanted(choice, twice, thrice)
            pair = first | _least_wanted(choice ^ first, twice, thrice)
            others = ~pair
            rest = [run & others for run in runs if run & pair != pair]
            for run in rest:
                if run.bit_count() < 2:
                    return False
        runs = rest
    return True


def _least_wanted(cells: int, twice: int, thrice: int) -> int:
    cells = cells & ~twice or cells & ~thrice or cells
    return cells & -cells
