// Text as Python sees it, where JavaScript's own idea of a space, a letter or a length differs.
// From `normalised` on, it mirrors runner/marking/text.py.

const SPACE = String.raw`\t-\r\x1c-\x20\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000`;
const WORD = String.raw`\p{L}\p{N}_`;
const A_SPACE = new RegExp(`[${SPACE}]`);
const RUN_OF_SPACES = new RegExp(`[${SPACE}]+`);

const pattern = flags => (...template) => new RegExp(String.raw(...template), `u${flags}`);
const characters = text => [...text].length;
const singleSpaced = text => text.split(RUN_OF_SPACES).filter(Boolean).join(" ");

function strip(text, isExtra = character => A_SPACE.test(character)) {
  let start = 0;
  let end = text.length;
  while (start < end && isExtra(text[start])) start++;
  while (start < end && isExtra(text[end - 1])) end--;
  return text.slice(start, end);
}

const INVISIBLE = "\xad\u034f\u061c\u180e\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2061\u2062\u2063\u2066\u2067\u2068\u2069\ufe0e\ufe0f\ufeff";
const CLOSING_PUNCTUATION = ".,;:?";
const BEFORE_WIDTH = [[pattern("g")`[${INVISIBLE}]`, ""], [/[¼-¾⅐-⅞]/g, " $&"], [/[⁻⁰¹²³⁴-⁹]+/g, "^$&"]];
const AFTER_WIDTH = [
  [pattern("g")`(?:(?!\n)[${SPACE}])+`, " "],
  [/ ?\n[ \n]*/g, "\n"],
  [/[‐-―−]/g, "-"],
  [/<=(?!>)|=<|⩽/g, "≤"],
  [/>=|⩾/g, "≥"],
  [/[-=]{1,9}>|[⟶⇒⟹➔➜➝➞➡⇨↦⭢]/g, "→"],
  [/[⟨〈《«‹【]/g, "("],
  [/[⟩〉》»›】]/g, ")"],
  [/[、،]/g, ","],
  [/。/g, "."],
  [/[‘’′]/g, "'"],
  [/[“”„]/g, '"'],
  [/[⁄∕÷]/g, "/"],
];

const replaced = (text, replacements) => replacements.reduce((sofar, each) => sofar.replace(...each), text);
const normalised = text => strip(replaced(replaced(text, BEFORE_WIDTH).normalize("NFKC"), AFTER_WIDTH));

function withoutClosing(typed) {
  let end = typed.length;
  while (end && `${CLOSING_PUNCTUATION} \n`.includes(typed[end - 1])) end--;
  const text = typed.slice(0, end).replace(/(?<=[a-zA-Z])!+$/, "");
  return /^(?:"[^"]*"|'[^']*'|<[^<>]*>|`[^`]*`|\$[^$]*\$)$/.test(text) ? strip(text.slice(1, -1)) : text;
}

const OPENING = "([{";
const CLOSING = ")]}";
const nesting = character => OPENING.includes(character) - CLOSING.includes(character);

// Where the pieces lie between those matches of a sticky pattern that stand outside brackets. Empty ones are left out.
function split(text, separator) {
  const spans = [];
  let start = 0;
  let depth = 0;
  let position = 0;
  while (position < text.length) {
    separator.lastIndex = position;
    if (depth === 0 && separator.test(text)) {
      spans.push([start, position]);
      start = position = separator.lastIndex;
    } else {
      depth = Math.max(0, depth + nesting(text[position]));
      position++;
    }
  }
  return [...spans, [start, text.length]].filter(span => strip(text.slice(...span)));
}

const piecesOf = (text, separator) => split(text, separator).map(span => strip(text.slice(...span)));

// Without one pair of brackets around the whole.
function unwrapped(text, brackets) {
  if (text.length < 2 || !brackets.includes(text[0]) || !CLOSING.includes(text.at(-1))) return text;
  let depth = 0;
  for (const character of text.slice(0, -1)) {
    depth += nesting(character);
    if (depth === 0) return text;
  }
  return strip(text.slice(1, -1));
}
