const SEMICOLONS_OR_SPACES = / ?; ?|,? /y;

CELL_TYPES.numbers = class extends BaseType {
  read({ text, nothing, rights }) {
    const texts = this.cell.symbols ? inOrder(numbersIn(text), this.cell.symbols) : numbersIn(text);
    if (!texts.length) throw new NoValue();
    const keysAt = i => rights.filter(Array.isArray).map(row => row[i]);
    return texts.map((each, i) => (nothing.includes(each.toLowerCase()) ? new Entered(Infinity, false) : quantity(each, keysAt(i))));
  }

  equals(value, right, precision) {
    if (!Array.isArray(right) || value.length !== right.length) return false;
    return value.every((each, i) => isRightNumber(each, right[i] ?? Infinity, precision));
  }

  asOperand(value) { return value.map(each => each.value); }
};

// `y = 4, x = 1` is `1, 4`.
function inOrder(texts, names) {
  const alike = label => names.filter(name => (names.includes(label) ? name === label : name.toLowerCase() === label.toLowerCase()));
  const labels = texts.flatMap(text => /^([^-+0-9=:][^=:]*?) ?[=:]/.exec(text)?.[1] ?? []).map(label => alike(label).join());
  if (texts.length !== names.length || (labels.length && !names.every(name => labels.includes(name)))) throw new NoValue();
  return labels.length ? names.map(name => texts[labels.indexOf(name)]) : texts;
}

// Commas separate the numbers, except in `1,5; 2,5` or `1,5 2,5`, where they are decimal commas.
function numbersIn(typed) {
  const text = unwrapped(typed, OPENING).replace(/,? (?:and|to|then) | ?[→\n] ?/g, ", ");
  const decimalCommas = /[0-9],[0-9]/.test(text) && /;|[0-9],? [-0-9]/.test(text);
  return piecesOf(text, text.includes(",") && !decimalCommas ? COMMAS : SEMICOLONS_OR_SPACES);
}
