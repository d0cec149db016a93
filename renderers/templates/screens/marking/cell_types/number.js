CELL_TYPES.number = class extends BaseType {
  read({ text, rights }) { return quantity(text, rights); }
  equals(value, right, precision) { return isRightNumber(value, right, precision); }
  asOperand(value) { return value.value; }
};
