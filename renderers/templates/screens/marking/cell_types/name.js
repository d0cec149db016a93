const TERM = pattern("")`^[${WORD}(),]+$`;

CELL_TYPES.name = class extends BaseType {
  read({ text, names }) {
    const name = names.meant(text);
    if (name !== null) return name;
    if (this.cell.offered) return this.amongOptions(namesIn(this.lists(names).chains(text))).join(", ");
    if (this.cell.within) return this.lists(names).one(text).name;
    if (!this.cell.knowsNames && (names.resembles(text) || TERM.test(tight(text)))) return tight(text);
    throw new NoValue();
  }

  acceptedFromRule(result) { return Array.isArray(result) ? result : [result]; }
};
