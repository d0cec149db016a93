from runner.marking.cell_types._lists import NameList


class RouteType(NameList):
    """Names in order, right only as a whole."""

    separator = " → "
    other_separators = (" ", "", "-", " -> ", "->", " → ")
