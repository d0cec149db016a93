"""Tables for the tests of learning."""


def table(rows, columns=None, **keys):
    """The last column is the target, C. The others are x0, x1 and so on."""
    columns = columns or [*(f"x{i}" for i in range(len(rows[0]) - 1)), "C"]
    return {"kind": "data", "columns": columns, "rows": rows, "target": columns[-1]} | keys


def random_rows(dice, size, width, values, classes="ab"):
    return [[*(dice.choice(values) for _ in range(width)), dice.choice(classes)] for _ in range(size)]


def case(*values):
    return {f"x{i}": value for i, value in enumerate(values)}
