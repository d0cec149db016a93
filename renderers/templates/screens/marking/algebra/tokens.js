// The pieces of a formula. It mirrors runner/algebra/tokens.py.

const LONGEST_FORMULA = 1200;
const MOST_PIECES = 200;
const FUNCTIONS = new Map(Object.entries({
  choose: "choose comb binom binomial ncr",
  perm: "perm npr",
  factorial: "factorial fact",
  frac: "frac dfrac tfrac",
  ceil: "ceil ceiling",
  log: "log lg",
  ...Object.fromEntries("sqrt floor abs min max pow exp ln log2 log10 log_".split(" ").map(name => [name, name])),
}).flatMap(([name, words]) => words.split(" ").map(word => [word, name])));
const FORMULA_WORDS = new Map([
  ...FUNCTIONS,
  ...Object.entries({ mod: "%", times: "*", cdot: "*", lfloor: "⌊", rfloor: "⌋", lceil: "⌈", rceil: "⌉" }),
]);
const FORMULA_LETTERS = new Map(Object.entries({ x: "*", c: "C", p: "P" }));

const RAISED = "[⁰¹²³⁴-⁾ⁱⁿʰ-ʸˡ-ˣᴬ-ᵡᶜᶠᶻⱽ]";
const UNCLEAR = pattern("")`${RAISED} *(\^|\*\*)|[0-9] *[¼-¾⅐-⅞]`;
const FORMULA_BEFORE_WIDTH = [
  [/[\xad\u200b-\u200f\u2060-\u2063\ufeff]/g, ""],
  [pattern("g")`${RAISED}+`, "^($&)"],
  [/[₀-₉]+/g, "_$&"],
  [/[¼-¾⅐-⅞]/g, "($&)"],
];
const FORMULA_AFTER_WIDTH = [
  [/\\(left|right)|\$|`/g, ""],
  [/\\[,; ]|\t/g, " "],
  [/\\(?=[a-z])/g, " "],
  [/_\{([0-9]+)\}/g, "_$1"],
  [/\*\*|ˆ/g, "^"],
  [/[·×⋅∙•∗✕]/g, "*"],
  [/[÷⁄∕]/g, "/"],
  [/[‐-―−]/g, "-"],
  [/√/g, " sqrt "],
  [/^ +|[ .,;]$/g, ""],
];
const NUMERAL = String.raw`[0-9]+(?:\.[0-9]+)?|\.[0-9]+`;
const FORMULA_SIGN = /\/\/|(?<= )%(?= )|%(?! )|[-+*/^!,|()[\]{}⌊⌋⌈⌉]/y;

function refuseIf(condition) {
  if (condition) throw new NoValue();
}

function piecesIn(typed, symbols) {
  refuseIf(characters(typed) > LONGEST_FORMULA || UNCLEAR.test(typed));
  const text = replaced(replaced(typed, FORMULA_BEFORE_WIDTH).normalize("NFKC"), FORMULA_AFTER_WIDTH).replace(/ +$/, "");
  refuseIf(symbols.some(name => name.toLowerCase() === "x") && /[^ (,*/^+-] x [^)*/^+-]|x[0-9]/.test(text));
  const hasE = symbols.some(name => name.toLowerCase().startsWith("e"));
  const number = new RegExp(hasE ? NUMERAL : `(?:${NUMERAL})(?:[eE][-+]?[0-9]{1,3}(?![0-9]))?`, "y");
  const spelledAs = new Map();
  const pieces = [];
  for (let at = 0; at < text.length; ) {
    if (text[at] === " ") {
      at++;
      continue;
    }
    number.lastIndex = FORMULA_SIGN.lastIndex = at;
    const [numeral, sign] = [number.exec(text)?.[0], FORMULA_SIGN.exec(text)?.[0]];
    const [kind, name, spelling] = numeral ? ["number", numeral, numeral] : sign ? [sign, sign, sign] : nameAt(text.slice(at), symbols);
    if (kind === "symbol") {
      refuseIf((spelledAs.get(name) ?? spelling[0]) !== spelling[0]);
      spelledAs.set(name, spelling[0]);
    }
    pieces.push({ kind, text: name, spaced: text[at - 1] === " " });
    at += spelling.length;
  }
  refuseIf(pieces.length > MOST_PIECES);
  return [...pieces, { kind: "end", text: "", spaced: false }];
}

function nameAt(rest, symbols) {
  const spelled = name => [name.replaceAll("_", ""), name.replaceAll("_", "").replace(/[0-9]+/g, "_$&")].map(each => [each, name]);
  const spellings = new Map([...symbols.flatMap(spelled), ...symbols.map(name => [name, name])]);
  for (let length = Math.max("factorial".length, ...[...spellings.keys()].map(each => each.length)); length; length--) {
    const typed = rest.slice(0, length);
    const word = typed.toLowerCase();
    const alike = new Set([...spellings].filter(([spelling]) => spelling.toLowerCase() === word).map(([, name]) => name));
    if (spellings.has(typed) || alike.size === 1) return ["symbol", spellings.get(typed) ?? [...alike][0], typed];
    refuseIf(FORMULA_WORDS.has(word) && [...typed].every(letter => spellings.has(letter)));
    const meaning = FORMULA_WORDS.get(word) ?? FORMULA_LETTERS.get(word);
    if (meaning) return [FUNCTIONS.has(word) ? "function" : meaning, meaning, typed];
  }
  throw new NoValue();
}
