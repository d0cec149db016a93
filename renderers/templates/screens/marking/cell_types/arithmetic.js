CELL_TYPES.arithmetic = class extends BaseType {
  read({ text, asTyped, rights }) {
    return unlessNoValue(null, () => quantity(text, rights)) ?? this.workedOut(asTyped, rights);
  }

  workedOut(text, rights) {
    const formulas = sidesOf(text, []).map(side => readFormula(side, [])).reverse();
    const [{ value, isRounded }, ...others] = formulas.map(formula => valueAt(formula, new Map()));
    refuseIf(others.some(other => !isEqual(other.value, value)));
    refuseIf(mayHaveADot(formulas[0]) && !rights.some(right => isEqual(right, value)));
    return new Entered(value, isRounded || partsIn(formulas[0]).some(part => part.text.includes(".")));
  }

  equals(value, right, precision) { return isRightNumber(value, right, precision); }
  asOperand(value) { return value.value; }
};
