// Marking one question. It mirrors runner/marking/verdicts.py and mix_ups.py.

const isMistake = marked => marked.verdict === "wrong" || marked.verdict === "follows";
const isRightEntry = marked => marked.verdict === "right";

function unlessNoValue(otherwise, compute) {
  try {
    return compute();
  } catch (error) {
    if (error instanceof NoValue) return otherwise;
    throw error;
  }
}

function judged(slot, typed) {
  const marked = (verdict, value = null, credit = ZERO, firstWrong = null) => ({ slot, verdict, value, credit, firstWrong });
  if (slot.type.isProse && (shown(typed) || slot.key === VOID)) return marked("unread");
  if (!shown(typed)) return marked("blank");
  const value = unlessNoValue(VOID, () => slot.reader.read(typed));
  if (value === VOID) return marked("unread");
  if (slot.key === VOID && value === null) return marked("blank");
  if (slot.isRight(value)) return marked("right", value, ONE);
  return marked("wrong", value, slot.credit(value), slot.type.firstWrong(value, slot.rights));
}

class Marking {
  // `entry` gives what is typed in the cell of a name.
  constructor(scheme, entry) {
    this.scheme = scheme;
    this.entry = entry;
    this.cells = scheme.slots.map(slot => judged(slot, entry(slot.cell.name)));
    const following = this.cells.filter(marked => marked.verdict === "wrong" && this.follows(marked));
    const share = this.hasOneValue() ? ZERO : scheme.followThrough;
    for (const marked of following) {
      marked.verdict = "follows";
      marked.credit = largest([share, marked.credit]);
    }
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

  // The student may have gone on from a right entry as it was rounded, or as it is exactly.
  follows({ slot, value }) {
    if (!slot.cell.rule || slot.key === VOID) return false;
    return [false, true].some(exactly =>
      unlessNoValue(false, () => {
        const result = apply(slot.cell.rule, this.ownEntries(exactly));
        return slot.type.acceptedFromRule(result).some(each => slot.equals(value, each));
      }),
    );
  }

  // The student's value for a cell. There is none if the form asks for it and the student gave none.
  ownEntries(exactly) {
    const workedOut = new Map();
    const begun = new Set();
    const entries = i => {
      const { slot, verdict, value } = this.cells[i];
      if (verdict !== "blank" && verdict !== "unread") {
        if (exactly && verdict === "right" && value instanceof Entered) return slot.key;
        return value === null ? null : slot.type.asOperand(value);
      }
      if (this.scheme.earnsMarks(slot)) throw new NoValue();
      if (!slot.cell.rule || slot.key === VOID) return slot.key;
      if (!workedOut.has(i)) {
        if (begun.has(i)) throw new NoValue();
        begun.add(i);
        workedOut.set(i, apply(slot.cell.rule, entries));
      }
      return workedOut.get(i);
    };
    return entries;
  }

  // The same number in every blank follows from itself under most rules, and shows no understanding.
  hasOneValue() {
    const numbers = this.counted().map(marked => marked.value).filter(value => value instanceof Entered);
    return numbers.length > 1 && numbers.every(number => isEqual(number.value, numbers[0].value));
  }
}
