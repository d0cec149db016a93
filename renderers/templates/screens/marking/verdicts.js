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

class Marking {
  // `entry` gives what is typed in the cell of a name. `earlier` has the markings of the questions before this one.
  constructor(scheme, entry, earlier = []) {
    this.scheme = scheme;
    this.entry = entry;
    this.cells = scheme.slots.map(slot => judged(slot, entry(slot.cell.name)));
    for (const marked of this.waysOut()) Object.assign(marked, { verdict: "right", credit: ONE });
    for (const marked of this.cells) {
      if (this.cells[marked.slot.cell.roughWorkBeside]?.verdict === "right") Object.assign(marked, judged(marked.slot, ""));
    }
    const following = new Following(this, earlier);
    const share = this.hasOneValue() ? ZERO : scheme.followThrough;
    for (const marked of scheme.workingOrder.map(i => this.cells[i])) {
      if (marked.verdict !== "wrong") continue;
      if (following.fromRightEntries(marked)) {
        Object.assign(marked, { verdict: "right", credit: ONE, firstWrong: null });
        continue;
      }
      const entries = following.fromASlip(marked);
      if (!entries) continue;
      const credit = largest([share, marked.credit]);
      Object.assign(marked, { verdict: "follows", credit, unrounded: entries.result, carriedFrom: entries.slipIn });
    }
    const empty = this.counted().some(isMistake) ? following.rightlyEmpty() : [];
    for (const marked of empty) Object.assign(marked, { verdict: "follows", credit: share });
    this.followTrace(share);
    // A dash or "none" is no choice, and costs nothing.
    for (const marked of this.cells) {
      if (marked.verdict === "wrong" && marked.value !== null && !marked.credit.sign) marked.credit = scheme.penalty.negated;
    }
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

  // The cells with `leads` from which the student's own choices can lead to the end, which is null.
  waysOut() {
    const nexts = this.cells.map(({ slot, value }) => {
      const leads = new Map(slot.cell.leads);
      return leads.size && value?.every(choice => leads.has(choice)) ? value.flatMap(choice => leads.get(choice)) : [];
    });
    const ending = new Set([null]);
    for (const reached of ending) nexts.forEach((each, i) => each.includes(reached) && ending.add(i));
    return this.cells.filter((_, i) => ending.has(i));
  }

  // The same number, or "none", in every blank follows from itself under most rules, and shows no understanding.
  hasOneValue() {
    const numbers = this.counted().map(marked => marked.value).filter(value => value instanceof Entered);
    const read = this.counted().filter(wasRead);
    if (read.length > 2 && read.every(marked => marked.value === null)) return true;
    return numbers.length > 1 && numbers.every(number => isEqual(number.value, numbers[0].value));
  }
}
