// The steps of reading a text, or a list of ticks, that all types share. It mirrors runner/marking/reader.py.

const LONGEST_ENTRY = 20000;

const shown = typed => (Array.isArray(typed) ? typed.map(strip).join(", ") : strip(typed));

class Reader {
  constructor(type, names, nothing) {
    Object.assign(this, { type, names, nothing });
  }

  // Gives null for "none".
  read(typed) {
    const { type, names, nothing } = this;
    const text = shown(typed);
    if (characters(text) > LONGEST_ENTRY) throw new NoValue();
    if (nothing.includes(text.toLowerCase()) && names.meant(text) === null) return null;
    return type.read({ text, items: Array.isArray(typed) ? typed.map(strip) : null, names, nothing });
  }
}
