"""Exact numbers, from the text that a user typed."""

import re
import unicodedata
from fractions import Fraction

from runner.basics.numbers import Number, simplest
from runner.reading.ambiguity import ambiguous
from runner.reading.errors import quoted
from runner.reading.nodes import Scalar

MAX_DIGITS = 1000

NUMBER = r"[-+−]?(?:[0-9]+ */ *[0-9]+|(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE](?P<exponent>[-+]?[0-9]+))?)"
_NUMBER = re.compile(NUMBER)
MAYBE_THOUSANDS = r"[1-9][0-9]{0,2}[.,][0-9]{3}"

WRITE_PLAINLY = "write one number with a decimal point and no thousands separator, or put a space after the comma"
_MISTYPED = {
    r"[-+−]?[0-9.,]+ ?(%|‰|per ?cent)": "write a percentage as a decimal, such as 0.1 for 10%",
    r"[-+−]?[0-9]+ [0-9]+[/⁄][0-9]+": "write a mixed number as one fraction, such as 3/2 for 1 1/2",
    r"[-+−]?[0-9.]*[0-9] [0-9][0-9. ]*": "write it with no thousands separator, or add the comma that is left out",
    r"[-+−]?[0-9.]*[0-9][,'’_][0-9][0-9,.'’_ ]*|[0-9]+(\.[0-9]{3}){2,}": (
        "write it with a decimal point, and with no thousands separator"
    ),
    r"([‐–—]|[-−] )[0-9./]+": "write its minus sign as -, with no space after it",
    r"-?[$€£¥] ?-?[0-9.,]+|-?[0-9.,]+ ?[$€£¥]": "leave out the currency sign",
}


def number(text: str) -> Number:
    """The value of `2`, `0.1`, `1/3` or `1e3`. Raises ValueError, with a message for the user."""
    text = text.strip()
    if len(text) > MAX_DIGITS:
        raise ValueError(f"this is longer than a number's limit of {MAX_DIGITS:,} digits")
    if text.isascii() and text.isdigit():
        return int(text)
    whole, _, places = text.partition(".")
    if text.isascii() and whole.isdigit() and places.isdigit():
        return simplest(Fraction(int(whole + places), 10 ** len(places)))
    match = _NUMBER.fullmatch(text)
    if not match:
        if advice := mistyped(text):
            raise ValueError(f"{quoted(text)} is not read as a number; {advice}")
        raise ValueError(f"{quoted(text)} is not a number; write one such as 2, 0.5 or 1/3")
    if match["exponent"] and abs(int(match["exponent"])) >= MAX_DIGITS:
        raise ValueError(f"{quoted(text)} is past a number's limit of {MAX_DIGITS:,} digits")
    try:
        return simplest(Fraction(text.replace("−", "-").replace(" ", "")))
    except ZeroDivisionError:
        raise ValueError(f"{quoted(text)} divides by zero") from None


def number_or_word(text: str) -> Number | str:
    """A value in a list that may hold either. With a leading zero, as in `010`, it is a word.

    A word of a spec that looks like a number, such as `10%`, is ambiguous, unless it is in quotes that YAML
    does not call for.
    """
    if _NUMBER.fullmatch(text) and not re.match("0[0-9]", text):
        return number(text)
    if isinstance(text, Scalar) and (not text.style or "," in text) and (advice := mistyped(text)):
        as_word = "" if text.style else "; for a word, put it in quotes"
        ambiguous(text.place, str(text), f"{quoted(text)} is read as a word; for a number, {advice}{as_word}")
    return str(text)


def mistyped(text: str) -> str | None:
    """For a number in a form that is not read, such as `10%` or `1 000`, advice on how to write it. Else None."""
    if not any(map(str.isnumeric, text)):
        return None
    plain = unicodedata.normalize("NFKC", text).strip()
    advice = next((advice for pattern, advice in _MISTYPED.items() if re.fullmatch(pattern, plain)), None)
    if advice is None and plain != text.strip() and _NUMBER.fullmatch(plain.replace("⁄", "/")):
        return "write it in plain digits, as in 12 or 1/2, and with no raised power"
    return advice


def both_readings(text: str) -> str:
    """The message for a number such as `1.200`, which is twelve hundred in much of the world."""
    mark = "point" if "." in text else "comma"
    decimal = text.rstrip("0").rstrip(".,") if text.endswith("0") else f"{text}0"
    return f"the {mark} in {quoted(text)} may mark thousands or decimals; write {re.sub('[.,]', '', text)} or {decimal}"


def one_number_in(run: str, others_spaced: bool) -> str | None:
    """The part of a run of items, such as `1,000,20`, that looks like one number that YAML split at a comma."""
    if others_spaced and re.fullmatch(r"[-+−]?([1-9]\d{0,2}(,\d{3})+(\.\d+)?|(\d+|\d{1,3}(\.\d{3})+),\d+)", run):
        return run
    thousands = re.search(r"(?<![\w.])[1-9]\d{0,2},0\d\d(?!\w)", run)
    bit_strings = re.fullmatch(r"[01]{3}(,[01]{3})+", run) and run != "100,000"
    return thousands[0] if thousands and not bit_strings else None


def truth(text: str) -> bool:
    word = text.strip().lower()
    if word not in ("true", "yes", "on", "false", "no", "off"):
        raise ValueError(f"{quoted(text)} must be true or false")
    return word in ("true", "yes", "on")
