// Whether an entry that differs from the key follows from the student's others. It mirrors runner/marking/following.py.

class Following {
  // `earlier` has the markings of the questions before this one.
  constructor(marking, earlier) {
    this.marking = marking;
    const before = new Map(earlier.flatMap(each => each.cells).map(marked => [marked.slot.cell.name, marked]));
    this.withAndWithout = before.size ? [new Map(), before] : [before];
  }

  fromRightEntries(marked) {
    const { key, rules, precisionForFullMarks: precision } = marked.slot;
    const entries = (taken, earlier) => new OwnEntries(this.marking, taken, earlier);
    if (key === VOID || rules.some(rule => entries("from the key", new Map()).leadTo(marked, rule, precision))) return false;
    const fits = earlier => rule =>
      entries("corrected", earlier).leadTo(marked, rule, precision) || entries("from the key", earlier).leadNear(marked, rule, precision);
    return this.withAndWithout.some(earlier => rules.some(fits(earlier)));
  }

  fromASlip(marked) {
    const { key, rules, precision } = marked.slot;
    const isSpare = key === VOID;
    if (isSpare && !this.marking.cells.some(each => isMistake(each) && each.slot.key !== VOID)) return null;
    for (const earlier of this.withAndWithout) {
      for (const rule of rules) {
        for (const [taken, test] of [["unrounded", "leadTo"], ["as written", "leadTo"], ["unrounded", "leadNear"]]) {
          const entries = new OwnEntries(this.marking, taken, earlier);
          if (entries[test](marked, rule, precision) && (entries.hasSlip || isSpare)) return entries;
        }
      }
    }
    return null;
  }

  // The cells that the key fills, but that lie past the end of the student's own trace. None if another blank is missing.
  rightlyEmpty() {
    const { cells, scheme } = this.marking;
    const own = new OwnEntries(this.marking, "unrounded", new Map());
    const empty = [];
    const ended = [];
    const entries = source => {
      if (ended.includes(cells[source])) throw new StaysEmpty();
      return own.at(source);
    };
    for (const marked of scheme.workingOrder.map(i => cells[i])) {
      const { slot, value, verdict } = marked;
      const isMissing = verdict === "blank" && slot.key !== (slot.type.isProse ? null : VOID);
      if (!isMissing && !(verdict === "wrong" && value === null)) continue;
      if (slot.cell.rule && staysEmpty(slot.cell.rule, entries)) ended.push(marked);
      if (ended.includes(marked) || slot.rules.some(rule => staysEmpty(rule, source => own.at(source)))) empty.push(marked);
      else if (isMissing && scheme.earnsMarks(slot)) return [];
    }
    return empty;
  }
}

function staysEmpty(rule, entries) {
  try {
    apply(rule, entries);
    return false;
  } catch (error) {
    if (error instanceof NoValue) return error instanceof StaysEmpty;
    throw error;
  }
}

// A student's entries, as a rule reads them: "as written", "unrounded", "corrected" or "from the key".
class OwnEntries {
  workedOut = new Map();
  begun = new Set();
  rounded = new Set();
  hasSlip = false;
  // The name of an earlier question's cell whose mistake was read.
  slipIn = null;

  constructor(marking, taken, earlier, asWritten = null) {
    Object.assign(this, { marking, taken, earlier, asWritten });
  }

  apply(rule) {
    return apply(rule, source => this.at(source));
  }

  leadTo({ slot, value }, rule, precision) {
    try {
      this.result = this.apply(rule);
      return slot.type.acceptedFromRule(this.result).some(each => slot.equals(value, each, precision));
    } catch (error) {
      if (error instanceof NoValue) return error instanceof DivisionByZero && value === null;
      throw error;
    }
  }

  leadNear({ slot, value }, rule, precision) {
    return unlessNoValue(false, () => {
      const result = (this.result = this.apply(rule));
      const given = value === null ? null : slot.type.asOperand(value);
      if (!this.rounded.size || !isExact(given) || !isExact(result)) return false;
      const singly = [...this.rounded].map(one => new OwnEntries(this.marking, this.taken, this.earlier, one));
      const reach = sum(singly.map(entries => finite(entries.apply(rule)).minus(result).magnitude));
      return slot.equals(value, smallest([largest([given, result.minus(reach)]), result.plus(reach)]), precision);
    });
  }

  // `source` is a cell's position, or a value of the key that an earlier question asks for.
  at(source) {
    const marked = typeof source === "number" ? this.marking.cells[source] : null;
    if (marked && wasRead(marked)) return this.value(marked);
    const { askedBefore = [] } = marked ? marked.slot.cell : source;
    const borrowed = askedBefore.map(name => this.earlier.get(name)).find(each => each && wasRead(each));
    if (borrowed) {
      if (isMistake(borrowed)) this.slipIn = borrowed.slot.cell.name;
      return this.value(borrowed);
    }
    if (!marked) return decoded(source.value);
    const { slot } = marked;
    if (this.marking.scheme.earnsMarks(slot)) throw new NoValue();
    if (!slot.cell.rule || slot.key === VOID) return slot.key;
    if (!this.workedOut.has(source)) {
      if (this.begun.has(source)) throw new NoValue();
      this.begun.add(source);
      this.workedOut.set(source, this.apply(slot.cell.rule));
    }
    return this.workedOut.get(source);
  }

  value(marked) {
    const { slot, value } = marked;
    const { taken } = this;
    this.hasSlip ||= isMistake(marked);
    if (isMistake(marked) && (taken === "corrected" || taken === "from the key")) {
      if (slot.key === VOID) throw new NoValue();
      return slot.key;
    }
    const written = value === null ? null : slot.type.asOperand(value);
    if (taken === "as written" || taken === "corrected" || marked === this.asWritten) return written;
    if (!slot.cell.isNumeric) return taken === "from the key" && slot.key !== VOID ? slot.key : written;
    const unrounded = (isMistake(marked) ? marked.unrounded : slot.key) ?? VOID;
    if (unrounded === VOID || `${unrounded}` === `${written}`) return written;
    this.rounded.add(marked);
    return unrounded;
  }
}
