class NameList extends BaseType {
  read(entry) {
    return this.amongOptions(namesIn(this.chains(entry)));
  }

  chains({ text, items, names }) {
    return (items?.map(normalised) ?? [text]).flatMap(each => this.lists(names).chains(each));
  }

  equals(value, right) {
    return Array.isArray(right) && value.length === right.length && value.every((name, i) => name === right[i]);
  }
}
