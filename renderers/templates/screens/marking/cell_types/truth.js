CELL_TYPES.truth = class extends BaseType {
  read({ text, names }) { return this.amongOptions([names.meant(text) ?? text])[0] === "true"; }
  equals(value, right) { return isEqual(value, right); }
};
