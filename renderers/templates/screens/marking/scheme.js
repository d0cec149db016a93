// What each cell should hold, and how far an entry is right. It mirrors runner/course/marking/scheme.py.

const isNone = value => value === null || (Array.isArray(value) && !value.length);
const member = item => JSON.stringify(Array.isArray(item) ? [...new Set(item)].sort() : item);
const members = value => new Set(value.map(member));

function hits(given, right) {
  const found = [...given].filter(item => right.has(item)).length;
  return new Fraction(found - (given.size - found), right.size);
}

// The length of the start that they share.
function agreed(given, right) {
  let length = 0;
  while (length < given.length && given[length] === right[length]) length++;
  return length;
}

// A cell with its key.
class Slot {
  constructor(cell, digits, reader) {
    this.cell = cell;
    this.digits = digits;
    this.reader = reader;
    this.rights = decoded(cell.rights);
    this.key = this.rights.length ? this.rights[0] : VOID;
  }

  isRight(value) {
    return this.isWalk(value) || this.rights.some(right => this.equals(value, right));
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
  equals(value, right) {
    if (value === null || isNone(right)) return value === null && isNone(right);
    const { holds } = this.cell;
    if (holds === "number") return isRightNumber(value, right, this.digits);
    if (holds === "name") return value === right;
    if (holds === "truth") return isEqual(value, right);
    if (!Array.isArray(right)) return false;
    if (holds === "set" || holds === "groups") return isEqual(hits(members(value), members(right)), ONE);
    if (value.length !== right.length) return false;
    if (holds === "numbers") return value.every((each, i) => isRightNumber(each, right[i] ?? Infinity, this.digits));
    return agreed(value, right) === right.length;
  }

  // What a wrong value earns, as a part of the cell.
  credit(value) {
    const { holds } = this.cell;
    if (!["steps", "set", "groups"].includes(holds) || isNone(value)) return ZERO;
    const earned = right =>
      holds === "steps"
        ? new Fraction(agreed(value, right), Math.max(value.length, right.length))
        : hits(members(value), members(right));
    return largest([ZERO, ...this.rights.filter(right => !isNone(right)).map(earned)]);
  }

  // Of steps in order, counted from 1.
  firstWrong(value) {
    if (this.cell.holds !== "steps") return null;
    return 1 + Math.max(0, ...this.rights.map(right => agreed(value ?? [], right ?? [])));
  }
}

class Scheme {
  constructor(data) {
    const names = data.spellings.map(spellings => new Names(spellings));
    const slot = cell => new Slot(cell, data.digits, new Reader(cell, names[cell.spellings], data.nothing));
    this.slots = data.cells.map(slot);
    this.weights = new Map(decoded(data.marks));
    this.outOf = decoded(data.outOf);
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
