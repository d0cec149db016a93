// Marking one question. It mirrors runner/marking/verdicts.py and mix_ups.py.

const isMistake = marked => marked.verdict === "wrong" || marked.verdict === "follows";
const wasRead = marked => marked.verdict !== "blank" && marked.verdict !== "unread";
const isRightEntry = marked => marked.verdict === "right";

function judged(slot, typed) {
  const marked = (verdict, value = null, credit = ZERO, firstWrong = null) => ({ slot, verdict, value, credit, firstWrong });
  if (slot.type.isProse && (shown(typed) || slot.key === VOID)) return marked("unread");
  if (!shown(typed)) return marked("blank");
  const value = unlessNoValue(VOID, () => slot.reader.read(typed));
  if (value === VOID) return marked("unread");
  if (slot.key === VOID && value === null) return marked("blank");
  if (slot.isRight(value)) return marked("right", value, ONE);
  return marked("wrong", value, slot.credit(value), slot.type.firstWrong(value, slot.rights, slot.precision));
}

// A student's entries, as a rule reads them: "as written", "unrounded", "corrected" or "from the key".
class OwnEntries {
  // `earlier` has the marked cells of earlier questions, by name.
  constructor(marking, taken, earlier) {
    Object.assign(this, { marking, taken, earlier, workedOut: new Map(), begun: new Set(), hasSlip: false, slipIn: null });
  }

  // Whether the cell repeats the earlier entry for its quantity, or else has what its rule gives.
  leadTo({ slot, value }, precision) {
    const borrowed = this.borrowed(slot.cell);
    if (!borrowed && !slot.cell.rule) return false;
    return unlessNoValue(false, () => {
      this.result = borrowed ? this.earlierValue(borrowed) : apply(slot.cell.rule, source => this.at(source));
      return slot.type.acceptedFromRule(this.result).some(each => slot.equals(value, each, precision));
    });
  }

  borrowed({ askedBefore = [] }) {
    return askedBefore.map(name => this.earlier.get(name)).find(marked => marked && wasRead(marked));
  }

  // `source` is a cell's position, or a value of the key that an earlier question asks for.
  at(source) {
    const marked = typeof source === "number" ? this.marking.cells[source] : null;
    if (marked && wasRead(marked)) return this.value(marked);
    const borrowed = this.borrowed(marked ? marked.slot.cell : source);
    if (borrowed) return this.earlierValue(borrowed);
    if (!marked) return decoded(source.value);
    const { slot } = marked;
    if (this.marking.scheme.earnsMarks(slot)) throw new NoValue();
    if (!slot.cell.rule || slot.key === VOID) return slot.key;
    if (!this.workedOut.has(source)) {
      if (this.begun.has(source)) throw new NoValue();
      this.begun.add(source);
      this.workedOut.set(source, apply(slot.cell.rule, each => this.at(each)));
    }
    return this.workedOut.get(source);
  }

  earlierValue(marked) {
    if (isMistake(marked)) this.slipIn = marked.slot.cell.name;
    return this.value(marked);
  }

  value(marked) {
    const { slot, value, unrounded } = marked;
    this.hasSlip ||= isMistake(marked);
    if (this.taken === "from the key" || (this.taken === "corrected" && isMistake(marked))) {
      if (slot.key === VOID) throw new NoValue();
      return slot.key;
    }
    if (this.taken === "unrounded" && slot.cell.isNumeric) {
      if (!isMistake(marked)) return slot.key;
      if (unrounded) return unrounded;
    }
    return value === null ? null : slot.type.asOperand(value);
  }
}

class Marking {
  // `entry` gives what is typed in the cell of a name. `earlier` has the markings of the questions before this one.
  constructor(scheme, entry, earlier = []) {
    this.scheme = scheme;
    this.entry = entry;
    this.cells = scheme.slots.map(slot => judged(slot, entry(slot.cell.name)));
    const before = new Map(earlier.flatMap(marking => marking.cells).map(marked => [marked.slot.cell.name, marked]));
    // A student may use an earlier answer, or work the quantity out afresh.
    this.withAndWithout = before.size ? [new Map(), before] : [before];
    const share = this.hasOneValue() ? ZERO : scheme.followThrough;
    for (const marked of scheme.workingOrder.map(i => this.cells[i])) {
      if (marked.verdict !== "wrong" || marked.slot.key === VOID) continue;
      if (this.followsFromRightEntries(marked)) {
        Object.assign(marked, { verdict: "right", credit: ONE, firstWrong: null });
        continue;
      }
      const entries = this.followingASlip(marked);
      if (!entries) continue;
      const credit = largest([share, marked.credit]);
      Object.assign(marked, { verdict: "follows", credit, unrounded: entries.result, carriedFrom: entries.slipIn });
    }
    this.followTrace(share);
  }

  followTrace(share) {
    if (!this.scheme.replay || !this.counted().some(isMistake)) return;
    const attempt = replayed(this.scheme.replay, this.cells, this.entry);
    const following = attempt.following();
    for (const [marked, credit] of [...attempt.partCredits(share), ...following.map(each => [each, share])]) {
      marked.credit = largest([credit, marked.credit]);
    }
    for (const marked of following) marked.verdict = "follows";
  }

  // The cells that earn marks. One that should stay empty counts only if it does not.
  counted(cells = this.cells) {
    const matters = ({ slot, verdict }) => slot.key !== (slot.type.isProse ? null : VOID) || verdict !== "blank";
    return cells.filter(marked => this.scheme.earnsMarks(marked.slot) && matters(marked));
  }

  get points() {
    let earned = ZERO;
    let whole = ZERO;
    for (const [group, weight] of this.scheme.weights) {
      const credits = this.counted().filter(marked => marked.slot.cell.group === group).map(marked => marked.credit);
      if (!credits.length) continue;
      earned = earned.plus(weight.times(sum(credits)).over(new Fraction(credits.length)));
      whole = whole.plus(weight);
    }
    return earned.sign ? earned.times(this.scheme.outOf).over(whole) : ZERO;
  }

  // The first wrong cell among those that rest on no other wrong one. It may be one that earns no marks.
  get firstMistake() {
    if (!this.counted().some(isMistake)) return null;
    const wrong = this.cells.filter(marked => marked.verdict === "wrong");
    const restsOnOne = ({ slot: { cell } }) => cell.rule && sourcesOf(cell.rule).some(i => isMistake(this.cells[i]));
    return wrong.find(marked => !restsOnOne(marked)) ?? wrong[0] ?? null;
  }

  // The setting under which a wrong response is wholly right.
  get asIf() {
    if (!this.counted().some(isMistake)) return null;
    const fits = ({ slots }) => this.counted(slots.map(slot => judged(slot, this.entry(slot.cell.name)))).every(isRightEntry);
    return this.scheme.mixUps.find(fits)?.setting ?? null;
  }

  // What the rule allows even from the key's entries, such as a tie broken the wrong way, the key has ruled out.
  followsFromRightEntries(marked) {
    const leadTo = (taken, earlier) => new OwnEntries(this, taken, earlier).leadTo(marked, marked.slot.precisionForFullMarks);
    return this.withAndWithout.some(earlier => leadTo("corrected", earlier)) && !leadTo("from the key", new Map());
  }

  // The entries, with a mistake among them, from which the cell follows.
  followingASlip(marked) {
    return this.withAndWithout
      .flatMap(earlier => ["unrounded", "as written"].map(taken => new OwnEntries(this, taken, earlier)))
      .find(entries => entries.leadTo(marked, marked.slot.precision) && entries.hasSlip);
  }

  // The same number in every blank follows from itself under most rules, and shows no understanding.
  hasOneValue() {
    const numbers = this.counted().map(marked => marked.value).filter(value => value instanceof Entered);
    return numbers.length > 1 && numbers.every(number => isEqual(number.value, numbers[0].value));
  }
}
