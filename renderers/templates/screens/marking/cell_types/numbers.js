const COMMAS = / *[,;] */y;
const SEMICOLONS_OR_SPACES = / *; *|,? +/y;

CELL_TYPES.numbers = class extends BaseType {
  read({ text, nothing }) {
    const bound = item => (nothing.includes(item.toLowerCase()) ? new Entered(Infinity, false) : entered(item));
    return numbersIn(text).map(strip).map(bound);
  }

  equals(value, right, precision) {
    if (!Array.isArray(right) || value.length !== right.length) return false;
    return value.every((each, i) => isRightNumber(each, right[i] ?? Infinity, precision));
  }

  asOperand(value) { return value.map(each => each.value); }
};

// Commas separate the numbers, except in `1,5; 2,5` or `1,5 2,5`, where they are decimal commas.
function numbersIn(typed) {
  const text = unwrapped(typed, OPENING);
  const decimalCommas = /\p{Nd},\p{Nd}/u.test(text) && /;|\p{Nd},? +[-−\p{Nd}]/u.test(text);
  return piecesOf(text, text.includes(",") && !decimalCommas ? COMMAS : SEMICOLONS_OR_SPACES);
}
