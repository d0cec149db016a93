CELL_TYPES.set = class extends NameList {
  read(entry) {
    const { root, knowsNames } = this.cell;
    let chains = unlessNoValue(null, () => this.chains(entry));
    if (!chains && (root || !knowsNames)) throw new NoValue();
    chains ??= this.lists(entry.names).chains(entry.text.replace(/ or |\//g, ", "));
    if (/-| to /.test(entry.text) && chains.some(mayBeARange)) throw new NoValue();
    return this.amongOptions(root ? belowBranches(chains, entry.text) : namesIn(chains));
  }

  equals(value, right) { return Array.isArray(right) && isEqual(this.credit(value, right), ONE); }
  credit(value, right) { return netHits(new Set(value), new Set(right)); }
};

const mayBeARange = chain =>
  chain.length === 2 && chain.every(({ name }) => /^[0-9]{1,9}$/.test(name)) && chain[1].name - chain[0].name > 1;

// The right members less the wrong ones, as a part of the right set.
function netHits(given, right) {
  const found = [...given].filter(item => right.has(item)).length;
  return new Fraction(found - (given.size - found), right.size);
}
