const LONGEST_OPEN = 200;

REPLAYS.frontier = (replay, attempt) => {
  REPLAYS.paths(replay, attempt);
  const start = replay.states[0].name;
  attempt.creditWithoutStart("expanded", start);
  const search = new FrontierSearch(replay, attempt);
  let step = 1;
  while (search.followRow(step)) step++;
  const names = attempt.names("expanded").slice(0, MOST_STEPS);
  if (step === 1 && names.length) {
    const leftOut = names[0] === start ? [] : [start];
    attempt.checkSteps("expanded", [...leftOut, ...names].map(name => search.followStep(name)), leftOut.length);
  }
  if (search.taken.length) search.conclude(step > 1);
};

class FrontierSearch {
  taken = [];
  goal = null;

  constructor(replay, attempt) {
    const [state] = replay.states;
    const root = { state, g: ZERO, h: state.h, parent: null, move: null, depth: 0, isFounded: true };
    Object.assign(this, { replay, attempt, root, bounds: [replay.bound] });
    this.beginRound();
  }

  get bound() { return this.bounds.at(-1); }

  beginRound() {
    Object.assign(this, { open: [this.root], closed: new Map(), ownClosed: [], cut: [], met: [this.root], passedOver: [] });
  }

  deepen(evenSo = false) {
    if (!this.replay.deepens || !(evenSo || (this.cut.length && !this.live().length && !this.goal))) return;
    this.bounds.push(this.cut.length ? smallest(this.cut.map(node => measureOf(node, this.replay.bounded))) : this.bound);
    this.beginRound();
  }

  live() { return this.open.filter(node => !this.isStale(node)); }
  isStale(node) { return this.replay.keeps_both && isClosed(this.replay, node, this.closed); }

  due() {
    const live = this.live();
    if (this.goal || !live.length) return [];
    if (this.replay.order === "priority") return [live[0], rankedNodes(this.replay, [], live)[0]];
    return live.slice(0, 1);
  }

  followRow(step) {
    const { attempt } = this;
    const start = stateName(this.root);
    const [taken, waiting, bound] = [`trace.${step}.taken`, `trace.${step}.open`, `bound.${step}`];
    if (!attempt.beginRow([taken, waiting])) return false;
    const name = attempt.value(taken);
    if (step === 1 && name === null && sameItems(attempt.names(waiting), [start])) {
      attempt.slip();
      return true;
    }
    if (step === 1 && name !== null && name !== start) this.take(this.root, this.expansions(this.root)[0]);
    const isRestart = name === start && this.isOffOpen(start);
    const isEarly = isRestart && Boolean(this.live().length || this.goal);
    this.deepen(isRestart);
    attempt.check(bound, attempt.fits(bound, this.bound));
    if (!attempt.fits(bound, this.bound)) this.bounds[this.bounds.length - 1] = attempt.number(attempt.value(bound)) ?? this.bound;
    const due = this.due();
    const named = due.find(node => stateName(node) === name) ?? (name ? this.nodeCalled(name) : due[0]);
    if (!named) {
      attempt.slip();
      return true;
    }
    attempt.check(taken, step > 1 && due.includes(named) && named.isFounded && name !== null && !isEarly);
    const ways = [named, ...due.slice(0, 1)].flatMap(node => this.expansions(node).flatMap(each => each.orders.map(nodes => [node, each, nodes])));
    const fitting = ways.find(([, , nodes]) => this.fits(waiting, nodes));
    const [node, expansion, nodes] = fitting ?? ways[0];
    attempt.check(waiting, Boolean(fitting) && node.isFounded && node.state.moves !== null);
    this.take(node, expansion, nodes);
    if (attempt.isWritten(waiting) && !fitting) this.adopt(waiting, node);
    this.followClosed(`closed.${step}`);
    return true;
  }

  followStep(name) {
    const remembered = this.live().filter(node => !this.passedOver.includes(node));
    const isEarly = this.replay.deepens && name === stateName(this.root) && this.isOffOpen(name);
    const isLate = Boolean(this.goal || (isEarly && remembered.length));
    this.deepen(isEarly);
    const due = [...this.live().slice(0, 1), ...remembered.slice(0, isEarly ? 0 : 1)].find(node => stateName(node) === name);
    const node = due ?? this.nodeCalled(name);
    if (!due && this.open.includes(node)) this.passedOver.push(...this.open.slice(0, this.open.indexOf(node)));
    this.take(node, this.expansions(node)[0]);
    return Boolean(due) && node.isFounded && !isLate;
  }

  isOffOpen(name) { return this.open.every(node => stateName(node) !== name); }
  known() { return [...new Set([...this.open, ...[...this.met].reverse()])]; }
  nodeCalled(name) { return [...this.live(), ...this.known()].find(node => stateName(node) === name) ?? this.madeUp(name, this.taken.at(-1) ?? this.root, false); }

  madeUp(name, parent, mayBeASlip) {
    const state = this.replay.states.find(each => each.name === name) ?? { name, h: ZERO, is_goal: false, place: 0, moves: null };
    const isFounded = mayBeASlip && parent.isFounded && !state.is_goal;
    return { state, g: parent.g, h: state.h, parent, move: null, depth: parent.depth + 1, isFounded };
  }

  expansions(node) {
    const first = this.open.findIndex(each => each === node || !this.isStale(each));
    const waiting = first < 0 ? [] : this.open.slice(first).filter(each => each !== node);
    const lists = [this.closed, this.ownClosed.map(name => [name, this.closed.get(name) ?? ZERO])];
    const struckOut = this.isStale(node) ? [{ orders: [waiting], children: [], cut: [], goal: null }] : [];
    return [...struckOut, ...lists.map(closed => expansionOf(this.replay, node, waiting, new Map(closed).set(stateName(node), node.g), this.bound))];
  }

  take(node, expansion, nodes = expansion.orders[0]) {
    this.taken.push(node);
    if (!this.isStale(node)) this.closed.set(stateName(node), node.g);
    this.ownClosed.push(stateName(node));
    this.met.push(...this.open, ...expansion.children);
    this.open = nodes;
    this.cut.push(...expansion.cut);
    this.goal = expansion.goal;
  }

  fits(path, nodes) {
    const isListed = this.attempt.isWritten(path) && sameItems(this.attempt.names(path), nodes.map(stateName));
    return isListed && nodes.every((node, i) => this.otherValue(path, i, node) === null);
  }

  otherValue(path, i, node) { return this.replay.key ? this.attempt.otherValueBeside(path, i, measureOf(node, this.replay.key)) : null; }

  adopt(path, parent) {
    const names = this.attempt.names(path).slice(0, LONGEST_OPEN);
    const unused = new Set(this.known());
    const nodes = names.map((name, i) => {
      const same = [...unused].filter(node => stateName(node) === name);
      const node = same.find(each => this.otherValue(path, i, each) === null) ?? same[0];
      unused.delete(node);
      return node;
    });
    this.cut = this.cut.filter(node => !nodes.includes(node));
    if (nodes.includes(this.goal)) this.goal = null;
    const isAlone = countOf(nodes, node => !node) === 1;
    this.open = nodes.map((node, i) => this.revalued(path, i, node ?? this.madeUp(names[i], parent, isAlone)));
  }

  revalued(path, i, node) {
    const { key } = this.replay;
    const own = this.otherValue(path, i, node);
    if (own === null) return node;
    return key === "h" ? { ...node, h: own } : { ...node, g: node.g.plus(own).minus(measureOf(node, key)) };
  }

  followClosed(path) {
    if (this.replay.duplicates === "reopen" && !this.replay.keeps_both) this.ownClosed = this.ownClosed.filter(name => this.isOffOpen(name));
    if (this.attempt.fits(path, this.ownClosed)) this.attempt.check(path, true);
    if (this.attempt.isWritten(path)) this.ownClosed = this.attempt.names(path);
  }

  conclude(hasTable) {
    const { attempt } = this;
    this.deepen();
    for (let node; (node = this.due()[0]); this.deepen()) {
      if (this.taken.length >= MOST_STEPS || this.open.length > LONGEST_OPEN || !node.isFounded) return;
      this.take(node, this.expansions(node)[0]);
    }
    if (!this.taken.every(node => node.isFounded && node.state.moves !== null)) return;
    const names = this.taken.map(stateName);
    if (hasTable) attempt.conclude("expanded", names, ...(attempt.isKey("expanded", names) ? [] : [names.slice(1)]));
    attempt.conclude("expansions", new Fraction(names.length));
    attempt.conclude("bounds", this.bounds);
    attempt.conclude("cutoff", this.cut.length > 0);
    attempt.conclude("found", this.goal !== null);
    const route = pathTo(this.goal);
    attempt.conclude("path", route.map(stateName));
    attempt.conclude("actions", route.slice(1).map(node => node.move?.action ?? ""));
    attempt.conclude("cost", this.goal?.g ?? null);
  }
}
