"""Made-up students, who fill in any form."""

from fractions import Fraction

import runner
from renderers.document import plain
from runner.basics.numbers import significant
from runner.documents.forms import spelled
from runner.exercise import follow_through
from runner.exercise.answer import VOID
from runner.exercise.form import CellType
from runner.marking.marker import Marker
from runner.marking.verdicts import mark

_WORDS = """
    none NONE - — ∅ [] {} () n/a □ ? 0 -0 1 1/0 0/0 1e999 1e-999 1e1000 ∞ -inf −∞ +.inf 1,250 0,5 1,5e2 .5 5.
    ½ 1½ -⅓ 2×10⁻¹ 3x10^(2) ２ ٣ 1_0 0x10 NaN true T no __proto__ constructor </script> İ ß ΟΣ 😀 a′ ¬ ~~
"""
JUNK = [
    *_WORDS.split(),
    *("", " ", "\xa0", "\ufeff", "\x85", "\x1f", "1 1/2", "-1 1/0", "- 3", "3 %", "≈ 2", "<= 4", "1 / 2", "1/ -2"),
    *("1 2", "1,2", "1,5; 2,5", "(1, none)", "[(", ")]", "{{}}", "{□}", "a, , b", "1\n2", "9" * 201, "x" * 20_001),
]
SEPARATORS = [", ", ",", " ", "-", " - ", " → ", "->", "; ", "\n", "", " and ", ">", " => ", "\t", " ,", "–"]


class Student:
    """Slips now and then, carries a slip forward, and types in many ways."""

    def __init__(self, scheme, chance, slips, noise):
        self.scheme = scheme
        self.chance = chance
        self.slips = slips
        self.noise = noise
        self.values = {}

    def response(self):
        skips_working = self.chance.random() < 0.25
        marks = self.scheme.part.form.marks
        return {
            f"{self.scheme.part.label}.{slot.cell.name}": ""
            if skips_working and slot.cell.key not in marks
            else self.typed(slot)
            for slot in self.scheme.slots.values()
        }

    def value(self, path):
        if path not in self.values:
            self.values[path] = self.scheme.answer.at(path)
            if (slot := self.scheme.slots.get(path)) and slot.key is not VOID:
                self.values[path] = self.carried(slot)
            if slot and self.chance.random() < self.slips:
                self.values[path] = self.slip(slot, self.values[path])
        return self.values[path]

    def carried(self, slot):
        if not slot.cell.rule:
            return self.chance.choice(slot.right_values)
        try:
            return follow_through.apply(slot.cell.rule, self.value)
        except (ArithmeticError, TypeError, ValueError):
            return slot.key

    def slip(self, slot, value):
        choice = self.chance.choice
        names = [*(slot.type.options() or [*slot.reader.spellings.values(), "Nowhere"])]
        match slot.cell.type:
            case CellType.NUMBER | CellType.ARITHMETIC:
                near = value if isinstance(value, int | Fraction) else 1
                return choice([near + 1, -near, near * Fraction(1001, 1000), Fraction(near, 3), 0, float("inf"), None])
            case CellType.NUMBERS:
                return [choice([0, 1, Fraction(-1, 3), None]) for _ in range(choice([1, 2, 2, 3]))]
            case CellType.FORMULA:
                return choice([f"{value} + 1", f"2({value})", f"({value})!", choice([*slot.cell.names])])
            case CellType.SENTENCE:
                return choice([f"not ({value})", "true"])
            case CellType.TRUTH:
                return not value
            case CellType.NAME | CellType.TEXT:
                return choice(names)
        items = list(value) if isinstance(value, list) else []
        at = self.chance.randrange(len(items) + 1)
        new = [choice(names), choice(names)] if slot.cell.type is CellType.GROUPS else choice(names)
        return choice([items[:at], [*items[:at], new, *items[at:]], [*items[:at], new, *items[at + 1 :]], items[::-1]])

    def typed(self, slot):
        value = self.value(slot.cell.path)
        if self.chance.random() < self.noise / 2:
            return self.chance.choice(JUNK)
        if value is VOID or value != value:
            return ""
        if slot.cell.offered and slot.cell.type is CellType.SET and value and self.chance.random() < 0.7:
            return value
        text = self.spelling(slot, value)
        return self.damaged(text) if self.chance.random() < self.noise else text

    def spelling(self, slot, value):
        choice = self.chance.choice
        holds = slot.cell.type
        if value is None or value == []:
            return choice(["none", "None", "-", "∅"])
        if holds in (CellType.FORMULA, CellType.SENTENCE):
            return choice([value, plain(spelled(slot.cell, value, self.scheme.part.numerals))])
        if holds in (CellType.NUMBER, CellType.ARITHMETIC):
            return self.number(value)
        if holds is CellType.NUMBERS:
            return choice(["{}", "({})", "[{}]"]).format(choice([", ", ",", "; ", " "]).join(map(self.number, value)))
        if holds is CellType.TRUTH:
            return choice(["true", "Yes", "T", "1"] if value else ["false", "NO", "f", "0"])
        if holds in (CellType.NAME, CellType.TEXT):
            return self.name(slot, choice(value) if isinstance(value, list) else value)
        if self.chance.random() < 0.3:
            return plain(spelled(slot.cell, value, self.scheme.part.numerals))
        if holds is CellType.MODEL and self.chance.random() < 0.5:
            return ", ".join(f"{name[4:]} = F" if name.startswith("not ") else f"{name}: true" for name in value)
        if holds is CellType.GROUPS:
            around, within, between = choice([("{{{}}}", ", ", ", "), ("({})", " ∨ ", " ∧ "), ("{}", " or ", "; ")])
            return between.join(around.format(within.join(self.name(slot, name) for name in each)) for each in value)
        each = choice(["{}", "{}", "{}", "{} (7)", "{}:f=2.5"])
        listed = choice(SEPARATORS).join(each.format(self.name(slot, name)) for name in value)
        return choice(["{}", "{}", "[{}]", "({})", " {{{}}} "]).format(listed)

    def name(self, slot, name):
        called = plain(slot.cell.names.get(name, name))
        loose = [called.lower(), called.upper(), called.replace(" ", ""), called.replace("¬", "~").strip("()")]
        return self.chance.choice([name, called] if self.chance.random() < 0.8 else loose)

    def number(self, value):
        choice = self.chance.choice
        if value is None or isinstance(value, float):
            return "none" if value is None else choice(["∞", "inf"] if value > 0 else ["−∞", "-Infinity"])
        near = significant(value, choice([2, 3, 3, 4, 6, 17]))
        whole, part = divmod(abs(value), 1)
        return choice(
            [
                *[str(value), f"{near:f}"] * 3,
                f"{near:f}".replace(".", ",").replace("-", "−"),
                f"{near * 100:f}%",
                f"≈ {near:E}",
                f"{near:e}".replace("e", " × 10^"),
                f"{'-' * (value < 0)}{whole} {part.numerator}/{part.denominator}",
            ]
        )

    def damaged(self, text):
        at = self.chance.randrange(len(text) + 1)
        put = self.chance.choice([*"()[]{},;.-−/ \n\xa0%e0²😀", "", "", *JUNK[:40]])
        return text[:at] + put + text[at + self.chance.randrange(2) :]


def mistakes(text, typed, label="a"):
    """By cell, the verdicts other than "right" of a student who has the key but for the `typed` cells."""
    scheme = Marker(runner.loads(text)).schemes[label]
    printed = {
        slot.cell.name: plain(spelled(slot.cell, slot.key, scheme.part.numerals)) for slot in scheme.slots.values()
    }
    marking = mark(scheme, lambda cell: (printed | typed)[cell.name])
    return {each.slot.cell.name: str(each.verdict) for each in marking.counted() if each.verdict != "right"}
