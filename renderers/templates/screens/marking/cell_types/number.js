CELL_TYPES.number = class extends BaseType {
  read({ text, asTyped, rights }) {
    const count = /^([0-9]+) ?(?:\/|of|out of) ?([0-9]+)$/.exec(text);
    if (count && count[2] === this.cell.most) return quantity(count[1], rights);
    if (!/√|sqrt|ln|log|exp|e\^/.test(asTyped)) return quantity(text, rights);
    return unlessNoValue(null, () => quantity(text, rights)) ?? workedOut(asTyped, rights);
  }

  equals(value, right, precision) { return isRightNumber(value, right, precision); }
  asOperand(value) { return value.value; }
};
