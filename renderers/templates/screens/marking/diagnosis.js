// What a marked question lost, and by what kind of mistake. It mirrors runner/marking/diagnosis.py.

// A long trace is printed in two columns, so that the form has its row 5 before its row 2.
const rowOfTrace = marked => marked.slot.cell.row ?? Infinity;
const byRowOfTrace = cells => [...cells].sort((one, other) => rowOfTrace(one) - rowOfTrace(other) || 0);

function firstSlip(marking) {
  const first = marking.firstMistake;
  if (!first || !marking.scheme.replay || rowOfTrace(first) === Infinity) return first;
  return byRowOfTrace(marking.cells.filter(marked => marked.verdict === "wrong"))[0];
}

// The first mistake that cost something. A slip in working that earns no marks is not one.
function firstLoss(marking) {
  const costs = ({ slot, credit }) => isLess(credit, ONE) && marking.scheme.weights.get(slot.cell.group).sign;
  const cells = marking.scheme.replay ? byRowOfTrace(marking.counted()) : marking.counted();
  const losses = cells.filter(marked => isMistake(marked) && costs(marked));
  const first = firstSlip(marking);
  return losses.includes(first) ? first : (losses.find(marked => marked.verdict === "wrong") ?? losses[0] ?? null);
}

// Null unless the entry is wrong, and in one of the usual ways.
function kindOfMistake({ slot, verdict, value }, typed) {
  if (verdict !== "wrong") return null;
  if (slot.key === VOID) return "notNeeded";
  if (value instanceof Entered) return mistakeInNumber(slot, value, shown(typed));
  const isList = ["set", "steps"].includes(slot.cell.type) && !isNone(value) && !isNone(slot.key);
  return isList && slot.rights.length === 1 ? mistakeInList(value, slot.key, slot.cell.type === "set") : null;
}

function mistakeInNumber(slot, given, text) {
  const hasPercent = text.includes("%");
  const { value } = given;
  const { key } = slot;
  const wouldBeRight = other => slot.isRight(Object.assign(new Entered(), given, { value: other }));
  if (wouldBeRight(isExact(value) ? value.negated : -value)) return "sign";
  if (!isExact(value) || !isExact(key) || !key.sign) return null;
  const hundred = new Fraction(100);
  if (hasPercent && wouldBeRight(value.times(hundred))) return "percentExtra";
  if (!hasPercent && key.sign > 0 && !isLess(ONE, key) && wouldBeRight(value.over(hundred))) return "percentMissing";
  if (/[.,][0-9]*0(?![0-9])/.test(text)) return null; // 0.300 was not rounded to 0.3
  const units = Array.from({ length: slot.precision.digits - 1 }, (_, place) => Fraction.powerOfTen(exponentOf(key) - place));
  const error = value.minus(key).magnitude;
  const isRounded = units.some(unit => value.over(unit).bottom === 1n && !isLess(unit, error.plus(error)));
  return isRounded && given.decimal && key.bottom > 1n ? "rounded" : null;
}

function mistakeInList(given, right, isSet) {
  const [own, wanted] = [given, right].map(names => (isSet ? [...new Set(names)] : names).map(String));
  const count = (names, name) => names.filter(each => each === name).length;
  const isWithin = (some, others) => some.every(name => count(some, name) <= count(others, name));
  const [hasNoExtra, hasAll] = [isWithin(own, wanted), isWithin(wanted, own)];
  if (hasNoExtra && hasAll) return isSet ? null : own.every((name, i) => name === wanted[i]) ? "value" : "order";
  return hasNoExtra ? "tooFew" : hasAll ? "tooMany" : null;
}
