CELL_TYPES.number = class extends BaseType {
  read({ text }) { return entered(text); }
  equals(value, right, { digits }) { return isRightNumber(value, right, digits); }
  asOperand(value) { return value.value; }
};
