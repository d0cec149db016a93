CELL_TYPES.arithmetic = class extends BaseType {
  read({ text, asTyped, rights }) {
    return unlessNoValue(null, () => quantity(text, rights)) ?? workedOut(asTyped, rights);
  }

  equals(value, right, precision) { return isRightNumber(value, right, precision); }
  asOperand(value) { return value.value; }
};
