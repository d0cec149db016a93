"""A fast, exact engine for games won by filling a run of k cells. A set of cells is a bit mask, in reading order."""
