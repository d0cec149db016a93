const TERM = pattern("")`^[${WORD}(),]+$`;

CELL_TYPES.name = class extends BaseType {
  read({ text, names, rights }) {
    const name = names.meant(text);
    if (name !== null) return name;
    if (this.cell.offered) return this.amongOptions(namesIn(this.lists(names).chains(text))).join(", ");
    if (this.cell.within) return this.lists(names).one(text).name;
    if (!this.cell.knowsNames && /^[0-9]{2,}$/.test(rights[0])) {
      if (!/^[0-9][-0-9 |,]*$/.test(text)) throw new NoValue();
      return text.replace(/[^0-9]/g, "");
    }
    if (!this.cell.knowsNames && (names.resembles(text) || TERM.test(tight(text)))) return tight(text);
    throw new NoValue();
  }

  acceptedFromRule(result) { return Array.isArray(result) ? result : [result]; }
};
