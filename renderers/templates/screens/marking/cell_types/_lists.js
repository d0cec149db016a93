class NameList extends BaseType {
  read({ text, items, names }) {
    return this.amongOptions(items ? items.map(item => names.one(item)) : names.several(text));
  }

  equals(value, right) {
    return Array.isArray(right) && value.length === right.length && value.every((name, i) => name === right[i]);
  }
}
