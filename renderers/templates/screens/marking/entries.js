// Reading what a student put in one cell: a text, or a list of ticks. It mirrors runner/course/marking/entries.py.

const LONGEST_ENTRY = 20000;
const COMMAS = / *[,;] */y;
const SEMICOLONS_OR_SPACES = / *; *|,? +/y;
const BETWEEN_GROUPS = / *[,;\n∧^&] *| +and +/y;
const WITHIN_A_GROUP = / *[,∨|] *| +(?:or|v) +/y;

const shown = typed => (Array.isArray(typed) ? typed.map(strip).join(", ") : strip(typed));

// Gives a number as `Entered`, a name as the key spells it, and null for "none".
class Reader {
  constructor({ holds, options, offered }, names, nothing) {
    Object.assign(this, { holds, options, offered, names, nothing });
  }

  read(typed) {
    const text = shown(typed);
    if (characters(text) > LONGEST_ENTRY) throw new NoValue();
    if (this.isNothing(text) && this.names.meant(text) === null) return null;
    switch (this.holds) {
      case "number":
        return entered(text);
      case "numbers":
        return numbersIn(text).map(item => this.bound(strip(item)));
      case "truth":
        return this.onOffer([this.names.one(text)])[0] === "true";
      case "name":
        return this.name(text);
      case "groups":
        return groupsIn(text).map(item => this.group(strip(item)));
    }
    return this.onOffer(Array.isArray(typed) ? typed.map(item => this.names.one(strip(item))) : this.names.several(text));
  }

  isNothing(text) {
    return this.nothing.includes(text.toLowerCase());
  }

  name(text) {
    if (this.offered && this.names.meant(text) === null) return this.onOffer(this.names.several(text)).join(", ");
    return this.names.one(text);
  }

  onOffer(names) {
    if (!names.length || (this.options.length && !names.every(name => this.options.includes(name)))) throw new NoValue();
    return names;
  }

  // In a range, "none" says that there is no bound.
  bound(text) {
    return this.isNothing(text) ? new Entered(Infinity, false) : entered(text);
  }

  group(typed) {
    const text = unwrapped(typed, OPENING);
    return text === "□" ? [] : piecesOf(text, WITHIN_A_GROUP).map(piece => this.names.one(piece));
  }
}

// Commas part them, unless something else does and the commas stand between digits.
function numbersIn(typed) {
  const text = unwrapped(typed, OPENING);
  const decimalCommas = /\p{Nd},\p{Nd}/u.test(text) && /;|\p{Nd},? +[-−\p{Nd}]/u.test(text);
  return piecesOf(text, text.includes(",") && !decimalCommas ? COMMAS : SEMICOLONS_OR_SPACES);
}

function groupsIn(text) {
  const inner = unwrapped(text, "[{");
  return piecesOf(/^[([{]/.test(inner) ? inner : text, BETWEEN_GROUPS);
}
