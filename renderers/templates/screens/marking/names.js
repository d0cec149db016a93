// Names, and lists of names, as students type them. It mirrors runner/course/marking/names.py.

const ANNOTATED = pattern("")`^([^\n]*?[${WORD})\]'′])(?: *[(\[:=] *| +)(?:[a-z] *= *)?([\-−]?[0-9][0-9./]*)[)\]]?$`;
const STRONG = / *(?:[,;\n→⟶⇒]|-{1,9}>|=>|>(?!=)| and ) */y;
const ARROWS = / *(?:[;\n→⟶⇒]|-{1,9}>|=>) */y;
const SPACES = pattern("y")`,?[${SPACE}]+`;
const WEAK = pattern("y")` +[\-–—] +|(?<=[^${SPACE}])[\-–—]|[${SPACE}]+`;
const PUNCTUATION = pattern("g")` ?([^${WORD} ]) ?`;
const TWO_WORDS = pattern("")`[${WORD}] [${WORD}]`;
const MOST_WORDS = 12;
const LONGEST_BY_HAND = 2000;

function tight(text) {
  const spaced = singleSpaced(text.normalize("NFKC").replaceAll("−", "-"));
  return spaced.replace(/<=(?!>)|=</g, "≤").replaceAll(">=", "≥").replace(PUNCTUATION, "$1");
}
const folded = text => tight(text).toLowerCase();
const bare = text => singleSpaced(folded(text).replace(/[¬~!] */g, " not ").replace(/[()[\]{},:=_"']|->|→/g, " "));

// The names that a cell may hold. A looser spelling counts only where it fits just one.
class Names {
  constructor(spellings) {
    this.exact = new Map(spellings);
    this.tables = [tight, folded, bare].map(level => [level, this.table(level)]);
    this.hasSpaces = [...this.exact.keys()].some(spelling => TWO_WORDS.test(spelling));
  }

  table(level) {
    const table = new Map();
    for (const [spelling, name] of this.exact) {
      const key = level(spelling);
      table.set(key, !table.has(key) || table.get(key) === name ? name : null);
    }
    return table;
  }

  meant(text) {
    if (this.exact.has(text)) return this.exact.get(text);
    for (const [level, table] of this.tables) {
      const key = level(text);
      if (key && table.has(key)) return table.get(key);
    }
    return null;
  }

  // An unknown name stays as it was typed.
  one(text) {
    return this.meant(text) ?? tight(text);
  }

  several(text) {
    const whole = this.meant(text);
    if (whole !== null && !this.startsAList(text)) return [whole];
    const inner = unwrapped(text, OPENING).replaceAll(")(", ") (");
    for (const separator of this.hasSpaces ? [ARROWS] : [ARROWS, SPACES]) {
      const found = piecesOf(inner, separator).map(piece => this.meant(piece));
      if (found.length > 1 && !found.includes(null)) return found;
    }
    const spans = split(inner, STRONG);
    const most = characters(text) <= LONGEST_BY_HAND ? MOST_WORDS : 1;
    return this.runs(inner, spans, most).flatMap(run => this.inPiece(run, spans.length === 1, most));
  }

  // `A, B` is two names if A is one, even where `A B` is a name too.
  startsAList(text) {
    const pieces = piecesOf(text, STRONG);
    return pieces.length > 1 && !this.exact.has(text) && this.meant(pieces[0]) !== null;
  }

  // The pieces, with up to `most` neighbours taken together where that makes a name.
  runs(text, spans, most) {
    const runs = [];
    for (let first = 0; first < spans.length; ) {
      const upTo = last => text.slice(spans[first][0], spans[last][1]);
      let last = Math.min(spans.length, first + most) - 1;
      while (last > first && (this.item(upTo(last)) === null || this.startsAList(upTo(last)))) last--;
      runs.push(upTo(last));
      first = last + 1;
    }
    return runs;
  }

  inPiece(piece, alone, most) {
    const name = this.item(piece);
    if (name !== null) return [name];
    const runs = this.runs(piece, split(piece, WEAK), most);
    const found = runs.map(run => this.item(run));
    if (runs.length === 1 && alone) {
      const letters = [...piece].map(letter => this.meant(letter));
      if (!letters.includes(null)) return letters;
    }
    if (!alone && found.includes(null)) return [tight(piece)];
    return runs.map((run, i) => found[i] ?? tight(run));
  }

  // An item of a list may carry a number, as in `A (7)`.
  item(text) {
    const name = this.meant(text);
    if (name !== null) return name;
    const annotated = characters(text) < 200 && ANNOTATED.exec(text);
    return annotated && this.meant(annotated[2]) === null ? this.meant(annotated[1]) : null;
  }
}
