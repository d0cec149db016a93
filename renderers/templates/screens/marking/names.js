// Which name a text stands for. It mirrors runner/marking/names.py.

const PUNCTUATION = pattern("g")` ?([^${WORD} ]) ?`;

const tight = text => singleSpaced(normalised(text)).replace(PUNCTUATION, "$1");
const bare = text => singleSpaced(text.replace(/[¬~!]|^-(?=[a-z])/g, " not ").replace(/[()[\]{},:=_"'→←]/g, " "));
const LEVELS = [tight, text => text.toLowerCase(), bare];

// The names that a cell may hold. A looser spelling counts only where it fits just one.
class Names {
  constructor(spellings) {
    this.exact = new Map(spellings);
    this.tables = LEVELS.map(() => new Map());
    for (let [key, name] of this.exact) {
      this.tables.forEach((table, i) => {
        key = LEVELS[i](key);
        table.set(key, !table.has(key) || table.get(key) === name ? name : null);
      });
    }
    this.endInPunctuation = [...this.exact.values()].some(name => CLOSING_PUNCTUATION.includes(name.at(-1)));
    const makeup = [...this.exact.keys()].map(lettersAndSigns);
    this.letters = new Set(makeup.flatMap(([letters]) => letters));
    this.signs = new Set(makeup.map(([, signs]) => signs));
  }

  meant(text) {
    if (this.exact.has(text)) return this.exact.get(text);
    for (const [i, table] of this.tables.entries()) {
      text = LEVELS[i](text);
      if (text && table.has(text)) return table.get(text);
    }
    return null;
  }

  resembles(text) {
    const [letters, signs] = lettersAndSigns(text);
    if (!this.exact.size) return !signs.includes(" ");
    return letters.every(letter => this.letters.has(letter)) && this.signs.has(signs);
  }
}

function lettersAndSigns(text) {
  const found = [...new Set(tight(text).toLowerCase().replace(/-?[0-9][0-9.]*/g, ""))].sort();
  const isLetter = character => /\p{L}/u.test(character);
  return [found.filter(isLetter), found.filter(character => !isLetter(character)).join("") + tight(text).split(/[([{]/).length];
}
