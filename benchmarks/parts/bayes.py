"""One exact query on the standard nets, against pgmpy and pyAgrum. The nets come from pgmpy's package."""

import gzip
from fractions import Fraction
from functools import partial
from importlib.resources import files

from pgmpy.inference import VariableElimination
from pgmpy.readwrite import BIFReader

import runner
from benchmarks.work import compared, in_turns, python
from tests.helpers import spec_text

QUERIES = {
    "alarm": ("HYPOVOLEMIA", {"BP": "LOW", "CVP": "HIGH", "HRBP": "HIGH"}),
    "child": ("Disease", {"LowerBodyO2": "<5", "CO2Report": ">=7.5", "XrayReport": "Asy/Patchy"}),
    "insurance": ("Age", {"PropCost": "Million", "MedCost": "Thousand"}),
    "hailfinder": ("Scenario", {"R5Fcst": "SVR", "Dewpoints": "LowEvrywhere"}),
    "hepar2": ("Cirrhosis", {"jaundice": "present", "fatigue": "present", "ascites": "absent"}),
    "win95pts": ("PrtOn", {"Problem1": "No_Output", "PrtIcon": "Normal"}),
}
PGMPY = """
from pgmpy.inference import VariableElimination
from pgmpy.readwrite import BIFReader
print(VariableElimination(BIFReader({file!r}).get_model()).query([{of!r}], {given!r}, show_progress=False))
"""
PYAGRUM = """
import pyagrum
print(pyagrum.getPosterior(pyagrum.loadBN({file!r}), evs={given!r}, target={of!r}))
"""


def unpacked(name, folder):
    """The paths of a net, and of a spec with its query."""
    net = folder / f"{name}.bif"
    net.write_bytes(gzip.decompress((files("pgmpy") / "utils" / "example_models" / f"{name}.bif.gz").read_bytes()))
    of, given = QUERIES[name]
    spec = net.with_suffix(".yaml")
    question = {"ask": "posterior", "of": of, "given": given, "prune": True}
    spec.write_text(spec_text({"kind": "bayes_net", "file": net.name}, question), encoding="utf-8")
    return net, spec


def ours(spec):
    shares = runner.solve(spec).answers["a"]["distribution"].values()
    return [round(float(Fraction(str(share).lstrip("~"))), 4) for share in shares]


def theirs(engine, of, given):
    return [round(float(share), 4) for share in engine.query([of], given, show_progress=False).values]


def measure(folder):
    net, spec = unpacked("alarm", folder)
    of, given = QUERIES["alarm"]
    for peer, script, repeats in (("pgmpy", PGMPY, 3), ("pyAgrum", PYAGRUM, 9)):
        code = script.format(file=str(net), of=of, given=given)
        times = in_turns(partial(python, "-m", "runner", "solve", spec), partial(python, "-c", code), repeats)
        compared(f"A query on alarm, whole process, against {peer}", *times)
    for name, query in QUERIES.items():
        net, spec = unpacked(name, folder)
        engine = VariableElimination(BIFReader(str(net)).get_model())
        times = in_turns(partial(ours, runner.load(spec)), partial(theirs, engine, *query), 20)
        compared(f"A query on {name}, warm, against pgmpy", *times)
