CELL_TYPES.steps = class extends NameList {
  credit(value, right) { return new Fraction(commonStart(value, right), Math.max(value.length, right.length)); }
  firstWrong(value, rights) { return 1 + Math.max(0, ...rights.map(right => commonStart(value ?? [], right ?? []))); }
};

function commonStart(given, right) {
  let length = 0;
  while (length < given.length && given[length] === right[length]) length++;
  return length;
}
