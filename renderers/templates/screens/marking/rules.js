// The rule by which a cell follows from others. It mirrors runner/exercise/carrying.py.

// What the key has in a cell that stays empty.
const VOID = Symbol("void");

// A value as runner/course/practice/schemes.py writes it.
function decoded(value) {
  if (Array.isArray(value)) return value.map(decoded);
  if (value === null || typeof value !== "object") return value;
  if (value.void) return VOID;
  return value.infinity ? value.infinity * Infinity : Fraction.parse(value.number);
}

// The cells that a rule reads.
const sourcesOf = rule => (rule.operation === "entry" ? [rule.cell] : (rule.operands ?? []).flatMap(sourcesOf));

const asPythonText = value => (value === null ? "None" : value === true ? "True" : value === false ? "False" : String(value));

function apply(rule, entries) {
  const { operation, operands, names } = rule;
  if (operation === "value") return decoded(rule.value);
  if (operation === "entry") return entries(rule.cell);
  if (operation === "pick") {
    const chosen = names.indexOf(asPythonText(apply(operands[0], entries)));
    if (chosen < 0) throw new NoValue();
    return apply(operands[1 + chosen], entries);
  }
  const values = operands.map(operand => apply(operand, entries));
  switch (operation) {
    case "sum":
      return sum(values);
    case "product":
      return product(values);
    case "ratio":
      return finite(values[0]).over(finite(values[1]));
    case "compare":
      return values[2 + order(values[0], ZERO)];
  }
  if (!values.length) throw new NoValue();
  if (operation === "min") return smallest(values);
  const most = largest(values);
  if (operation === "max") return most;
  const winners = names.filter((_, i) => values[i] === most || isEqual(values[i], most));
  return operation === "best" ? winners : winners[0];
}
