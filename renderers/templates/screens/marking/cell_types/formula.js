const MOST_SIDES = 5;

CELL_TYPES.formula = class extends BaseType {
  // A page marks every entry again after each change, and roots and logarithms are slow.
  verdicts = new Map();

  read({ asTyped, rights }) {
    const [last, ...steps] = sidesOf(asTyped, this.cell.symbols).reverse();
    refuseIf(!steps.every(step => this.equals(step, last)));
    refuseIf(!rights.some(right => this.equals(last, right)) && mayHaveADot(readFormula(last, this.cell.symbols)));
    return last;
  }

  equals(value, right) {
    const { symbols, points } = this.cell;
    const named = point => new Map(point.split(" ").map((each, i) => [symbols[i], Fraction.parse(each)]));
    const compare = () => isSameFunction(readFormula(value, symbols), readFormula(right, symbols), points.map(named));
    const pair = `${value}=${right}`;
    if (!this.verdicts.has(pair)) this.verdicts.set(pair, unlessNoValue(null, compare));
    refuseIf(this.verdicts.get(pair) === null);
    return this.verdicts.get(pair);
  }
};

function sidesOf(text, symbols) {
  const sides = text.split("=").map(side => strip(side, character => character === " "));
  refuseIf(sides.length > MOST_SIDES);
  const isName = sides.length > 1 && !/[0-9<>!+*/^]/.test(sides[0]) && !unlessNoValue(null, () => readFormula(sides[0], symbols));
  return isName ? sides.slice(1) : sides;
}

const mayHaveADot = formula =>
  partsIn(formula).some(({ operation, parts }) => ["^", "factorial"].includes(operation) && /^[1-9][0-9]*\./.test(parts[0].text));

// The value of a formula that has no symbols.
function workedOut(text, rights) {
  const formulas = sidesOf(text.replace(/(?<![A-Za-z])e(?=\^)/g, "exp(1)"), []).map(side => readFormula(side, [])).reverse();
  const [{ value, isRounded }, ...others] = formulas.map(formula => valueAt(formula, new Map()));
  refuseIf(others.some(other => !isEqual(other.value, value)));
  refuseIf(mayHaveADot(formulas[0]) && !rights.some(right => isEqual(right, value)));
  refuseIf(/^[1-9][0-9]{0,2}\.[0-9]{3}$/.test(formulas[0].text) && rights.some(right => isEqual(right, value.times(new Fraction(1000)))));
  return new Entered(value, isRounded || partsIn(formulas[0]).some(part => part.text.includes(".")));
}
