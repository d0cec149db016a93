CELL_TYPES.truth = class extends BaseType {
  read({ text, names }) { return this.amongOptions([names.one(text)])[0] === "true"; }
  equals(value, right) { return isEqual(value, right); }
};
