// The steps of reading a text, or a list of ticks, that all types share. It mirrors runner/marking/reader.py.

const LONGEST_ENTRY = 20000;

const visible = text => strip(strip(text), character => `${INVISIBLE} `.includes(character));
const shown = typed => (Array.isArray(typed) ? typed.map(visible).join(", ") : visible(typed));

class Reader {
  constructor(type, names, nothing) {
    Object.assign(this, { type, names, nothing });
  }

  // Gives null for "none".
  read(typed) {
    const { type, names, nothing } = this;
    if (characters(shown(typed)) > LONGEST_ENTRY) throw new NoValue();
    const text = this.cleaned(shown(typed));
    const isNothing = [text, unwrapped(text, OPENING)].some(each => nothing.includes(each.toLowerCase()));
    if (isNothing && names.meant(text) === null) return null;
    const items = Array.isArray(typed) ? typed.map(visible) : null;
    return type.read({ text, items, names, nothing, rights: decoded(type.cell.rights), asTyped: shown(typed) });
  }

  cleaned(typed) {
    if (this.names.exact.has(typed)) return typed;
    const text = normalised(typed);
    return this.names.endInPunctuation || this.names.meant(text) !== null ? text : withoutClosing(text);
  }
}
