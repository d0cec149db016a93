CELL_TYPES.route = class extends NameList {
  read(entry) {
    const chains = this.chains(entry);
    const names = this.amongOptions(namesIn(chains));
    if (chains.length === 1 || chains.some(chain => chain.length === 1)) return names;
    if (entry.rights.some(right => this.equals(names, right))) return names;
    if (chains.slice(1).some((after, i) => chains[i].at(-1).name !== after[0].name)) throw new NoValue();
    return [names[0], ...namesIn(chains.map(chain => chain.slice(1)))];
  }
};
