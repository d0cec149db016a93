const BETWEEN_GROUPS = / *[,;\n∧^&] *| +and +/y;
const WITHIN_A_GROUP = / *[,∨|] *| +(?:or|v) +/y;

const members = groups => new Set(groups.map(each => JSON.stringify(Array.isArray(each) ? [...new Set(each)].sort() : each)));

CELL_TYPES.groups = class extends BaseType {
  read({ text, names }) {
    const inner = unwrapped(text, "[{");
    const groups = piecesOf(/^[([{]/.test(inner) ? inner : text, BETWEEN_GROUPS).map(each => unwrapped(strip(each), OPENING));
    return groups.map(group => (group === "□" ? [] : piecesOf(group, WITHIN_A_GROUP).map(piece => names.one(piece))));
  }

  equals(value, right) { return Array.isArray(right) && isEqual(this.credit(value, right), ONE); }
  credit(value, right) { return netHits(members(value), members(right)); }
};
