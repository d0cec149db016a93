// What each cell should hold, and how far an entry is right. It mirrors runner/marking/scheme.py.

const isNone = value => value === null || (Array.isArray(value) && !value.length);

// A cell with its key.
class Slot {
  constructor(cell, precision, names, nothing) {
    this.cell = cell;
    this.precision = precision;
    this.type = new CELL_TYPES[cell.type](cell);
    this.reader = new Reader(this.type, names, nothing);
    this.rules = [cell.rule ?? [], cell.derivations].flat();
    this.rights = decoded(cell.rights);
    this.key = this.rights.length ? this.rights[0] : VOID;
    // A short exact answer has no tolerance, even where it is worked out from rounded entries.
    const isRounded = [this.key].flat().some(each => hasToBeRounded(each, precision.digits));
    this.precisionForFullMarks = isRounded ? precision : { ...precision, tolerance: ZERO };
  }

  isRight(value) {
    return this.isWalk(value) || this.isModel(value) || this.rights.some(right => this.equals(value, right));
  }

  // Of a set of true symbols, "none" makes them all false.
  isModel(value) {
    const literals = value ?? (this.cell.type === "set" ? [] : null);
    const holds = literal => (literal.startsWith("not ") ? !literals.includes(literal.slice(4)) : literals.includes(literal));
    return Boolean(this.cell.clauses && literals?.every(holds) && this.cell.clauses.every(clause => clause.some(holds)));
  }

  isWalk(names) {
    const { routes } = this.cell;
    if (!routes || !names?.length) return false;
    let node = 0;
    for (const name of names) {
      node = new Map(routes.steps[node]).get(name);
      if (node === undefined) return false;
    }
    return routes.ends.includes(node);
  }

  // Whether a value that was read is this one.
  equals(value, right, precision = this.precision) {
    if (value === null || isNone(right)) return value === null && isNone(right);
    return this.type.equals(value, right, precision);
  }

  // What a wrong value earns, as a part of the cell.
  credit(value) {
    const rights = isNone(value) ? [] : (this.cell.leads ? [this.key] : this.rights).filter(right => !isNone(right));
    return largest([ZERO, ...rights.map(right => this.type.credit(value, right, this.precision))]);
  }
}

class Scheme {
  constructor(data) {
    const names = data.spellings.map(spellings => new Names(spellings));
    const precision = cell => ({ digits: data.digits, tolerance: decoded(cell.tolerance ?? data.tolerance) });
    const slot = cell => new Slot(cell, precision(cell), names[cell.spellings], data.nothing);
    const rules = [];
    for (const rule of data.rules) rules.push({ ...rule, operands: rule.operands?.map(i => rules[i]) });
    this.slots = data.cells.map(cell => slot({ ...cell, rule: rules[cell.rule], derivations: cell.derivations.map(i => rules[i]) }));
    this.workingOrder = data.workingOrder;
    this.weights = new Map(decoded(data.marks));
    this.replay = data.replay;
    this.outOf = decoded(data.outOf);
    this.penalty = decoded(data.penalty);
    this.followThrough = decoded(data.followThrough);
    // The slots under each other reading of the question.
    this.mixUps = data.mixUps.map(({ setting, changes }) => ({
      setting,
      slots: this.slots.map((own, i) => (changes[i] ? slot({ ...own.cell, ...changes[i] }) : own)),
    }));
  }

  earnsMarks(slot) {
    return this.weights.has(slot.cell.group);
  }
}
