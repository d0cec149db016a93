// Each file here is the twin of the module of its name in runner/marking/replays, which documents it.

const REPLAYS = {};
const MOST_STEPS = 250;

const sameItems = (one, other) => one.length === other.length && one.every((item, i) => item === other[i]);
const countOf = (items, test) => items.filter(test).length;
// The order of two lists of numbers, by the first place in which they differ.
const byItems = (one, other) => one.map((item, i) => (item > other[i]) - (item < other[i])).find(Boolean) ?? 0;
const sortedBy = (items, key) => items.map((item, i) => [key(item, i), item]).sort((a, b) => byItems(a[0], b[0])).map(pair => pair[1]);

function replayed(replay, cells, entry) {
  const attempt = new OwnTrace(new Map(replay.paths.map((path, i) => [path, cells[i]])), new Map(replay.spellings), entry);
  REPLAYS[replay.procedure](decodedFields(replay.data), attempt);
  return attempt;
}

function decodedFields(value) {
  if (Array.isArray(value)) return value.map(decodedFields);
  if (value?.fields) return Object.fromEntries(Object.entries(value.fields).map(([name, each]) => [name, decodedFields(each)]));
  return decoded(value);
}

// A path is its steps with dots between them.
class OwnTrace {
  rows = [];
  results = [];
  steps = new Map();

  constructor(cells, spellings, entry) {
    Object.assign(this, { cells, spellings, entry });
  }

  isWritten(path) { return this.cells.has(path) && wasRead(this.cells.get(path)); }
  isWrong(path) { return this.cells.has(path) && isMistake(this.cells.get(path)); }
  isKey(path, value) { return this.cells.has(path) && this.cells.get(path).slot.isRight(value); }
  spelled(name) { return this.spellings.get(name) ?? name; }
  value(path) { return this.isWritten(path) ? this.spelled(this.cells.get(path).value) : null; }
  names(path) { return [...(this.value(path) ?? [])].map(name => this.spelled(name)); }
  number(entered) { return entered instanceof Entered && isExact(entered.value) ? entered.value : null; }
  isNear(path, entered, exact) { return isRightNumber(entered, exact, this.cells.get(path).slot.precision); }

  otherValueBeside(path, i, exact) {
    const entered = this.value(path)?.numbers?.[i];
    return !entered || this.isNear(path, entered, exact) ? null : this.number(entered);
  }

  fits(path, expected) {
    if (!this.isWritten(path)) return false;
    const value = this.value(path);
    return this.cells.get(path).slot.equals(Array.isArray(value) ? this.names(path) : value, expected);
  }

  beginRow(paths, { mayRepeat = false } = {}) {
    if (!paths.some(path => this.isWritten(path))) return false;
    const texts = paths.filter(path => this.isWritten(path)).map(path => shown(this.entry(this.cells.get(path).slot.cell.name)));
    const isCopy = this.rows.length > 0 && sameItems(texts, this.rows.at(-1).texts);
    this.rows.push({ texts, hasSlip: isCopy && !mayRepeat, following: [] });
    return true;
  }

  check(path, follows) {
    if (this.isWrong(path) && follows) this.rows.at(-1).following.push(path);
    else if (this.isWrong(path)) this.slip();
  }

  acceptEmpty(path) {
    const marked = this.cells.get(path);
    if (marked?.verdict === "blank" && marked.slot.key !== VOID) this.rows.at(-1).following.push(path);
  }

  slip() { this.rows.at(-1).hasSlip = true; }

  checkSteps(path, follow, leftOut = 0) {
    this.rows.push(...follow.map((follows, i) => ({ texts: [i], hasSlip: !follows, following: [] })));
    const { key } = this.cells.get(path).slot;
    if (!this.isWrong(path) || !Array.isArray(key) || !follow.includes(false) || !this.showsMethod()) return;
    const right = follow.indexOf(false);
    const later = countOf(follow.slice(right, key.length), Boolean);
    this.steps.set(path, [right - leftOut, later, Math.max(follow.length, key.length)]);
  }

  creditWithoutStart(path, start) {
    const names = this.names(path);
    if (names.length && this.isWrong(path) && this.cells.get(path).slot.isRight([start, ...names])) {
      this.steps.set(path, [names.length, 0, names.length + 1]);
    }
  }

  conclude(path, ...expected) {
    if (this.showsMethod() && expected.some(each => this.fits(path, each))) this.accept(path);
  }

  accept(path) {
    if (this.isWrong(path)) this.results.push(path);
  }

  showsMethod() { return countOf(this.rows, row => row.hasSlip) <= Math.max(1, Math.floor(this.rows.length / 2)); }

  following() {
    const { rows } = this;
    const slips = rows.map(row => (row.hasSlip ? "x" : " ")).join("");
    const isCopy = i => rows[i].hasSlip && i > 0 && sameItems(rows[i].texts, rows[i - 1].texts);
    const sound = rows.filter((_, i) => !isCopy(i) && !slips.slice(Math.max(0, i - 2), i + 3).includes("xxx"));
    return [...this.results, ...sound.flatMap(row => row.following)].map(path => this.cells.get(path));
  }

  partCredits(share) {
    const credit = ([right, later, whole]) => right.plus(share.times(later)).over(whole);
    return [...this.steps].map(([path, counts]) => [this.cells.get(path), credit(counts.map(count => new Fraction(count)))]);
  }
}
