CELL_TYPES.name = class extends BaseType {
  read({ text, names }) {
    if (this.cell.offered && names.meant(text) === null) return this.amongOptions(names.several(text)).join(", ");
    return names.one(text);
  }

  acceptedFromRule(result) { return Array.isArray(result) ? result : [result]; }
};
