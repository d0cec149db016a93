CELL_TYPES.number = class extends BaseType {
  read({ text, asTyped, rights }) {
    if (!/√|sqrt|ln|log|exp|e\^/.test(asTyped)) return quantity(text, rights);
    return unlessNoValue(null, () => quantity(text, rights)) ?? workedOut(asTyped, rights);
  }

  equals(value, right, precision) { return isRightNumber(value, right, precision); }
  asOperand(value) { return value.value; }
};
