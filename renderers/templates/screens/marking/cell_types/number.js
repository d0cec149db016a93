CELL_TYPES.number = class extends BaseType {
  read({ text }) { return entered(text); }
  equals(value, right, precision) { return isRightNumber(value, right, precision); }
  asOperand(value) { return value.value; }
};
