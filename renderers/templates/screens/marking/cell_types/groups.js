const BETWEEN_GROUPS = / ?(?:[,;\n∧^&]|\/\\) ?| (?:and|AND) |(?<=[)\]}]) (?=[([{])/y;
const SHOWS_GROUPS = /^[([{]|[∧^&]|\/\\| AND /;
const WITHIN_A_GROUP = / ?(?:[,∨|]|\\\/) ?| (?:or|OR|v|V) /y;

const members = groups => new Set(groups.map(each => JSON.stringify(Array.isArray(each) ? [...new Set(each)].sort() : each)));

CELL_TYPES.groups = class extends BaseType {
  read({ text: typed, names, rights }) {
    const text = typed.replace(/(?<=[)\]}])(?=[([{])/g, " ");
    const inner = unwrapped(text, "[{");
    const pieces = piecesOf(/^[([{]/.test(inner) ? inner : text, BETWEEN_GROUPS);
    const groups = pieces.map(group => this.group(unwrapped(normalised(group), OPENING), names));
    const isBare = !SHOWS_GROUPS.test(typed) && groups.every(group => group.length === 1);
    const hasLarger = rights.some(right => right?.some(group => group.length > 1));
    if (!groups.length || (isBare && groups.length > 1 && hasLarger)) throw new NoValue();
    return groups;
  }

  group(text, names) {
    const pieces = text === "□" ? [] : piecesOf(text, WITHIN_A_GROUP);
    const areLiterals = [...names.exact.keys()].some(name => /^(?:¬|not )/.test(name));
    if (pieces.length === 1 && !areLiterals) return namesIn(this.lists(names).chains(text));
    return pieces.map(piece => this.lists(names).one(piece).name);
  }

  equals(value, right) { return Array.isArray(right) && isEqual(this.credit(value, right), ONE); }
  credit(value, right) { return netHits(members(value), members(right)); }
};
