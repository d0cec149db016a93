def lamps(goal, **keys):
    return {
        "kind": "planning",
        "objects": {"lamp": ["Hall", "Porch"]},
        "start": ["Lit(Hall)", "Wired(Hall)", "Wired(Porch)"],
        "goal": goal,
        "actions": {
            "Light(x: lamp)": {"needs": ["Wired(x)", "not Lit(x)", "Power"], "adds": ["Lit(x)"]},
            "Dim(x: lamp)": {"needs": ["Lit(x)"], "deletes": ["Lit(x)"]},
            "Connect": {"needs": ["not Lit(Hall)"], "adds": ["Power"]},
        },
    } | keys


ONE, BOTH = lamps(["Lit(Porch)", "not Lit(Hall)"]), lamps(["Lit(Porch)", "Lit(Hall)"])
DARK = lamps(ONE["goal"], start=["Wired(Hall)", "Wired(Porch)"])
SOON = lamps(["Power", "not Lit(Hall)"])
POWERED = lamps(["Lit(Porch)", "not Lit(Hall)", "Power"])

TWINS = [
    ({"ask": "plan"}, ONE, BOTH),
    ({"ask": "plan"}, lamps(["Lit(Porch)"], start=["Wired(Hall)"]), ONE),
    ({"ask": "progress", "actions": ["Dim(Hall)", "Connect"]}, ONE, DARK),
    ({"ask": "regress", "actions": ["Light(Porch)", "Dim(Hall)"]}, ONE, BOTH),
    ({"ask": "planning_graph"}, ONE, SOON),
    ({"ask": "planning_graph", "levels": 3, "negations": "needed"}, ONE, SOON),
    ({"ask": "relaxed"}, ONE, POWERED),
]
