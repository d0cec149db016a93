const MOST_BRANCHES = 4;

REPLAYS.backtracking = (replay, attempt) => {
  const search = new Backtracking(replay, attempt);
  while (search.followRow(search.tried.length + 1));
  const hasTable = search.tried.length > 0;
  if (!hasTable && attempt.isWritten("tried")) {
    attempt.checkSteps("tried", attempt.names("tried").slice(0, MOST_STEPS).map(label => search.take(label)));
  }
  if (search.tried.length) search.conclude(hasTable);
};

class Backtracking {
  branches = [[]];
  tried = [];
  deadEnds = 0;

  constructor(replay, attempt) {
    Object.assign(this, { replay, attempt, network: new Network(replay.network), given: replay.given.map(Number) });
  }

  followRow(step) {
    const { attempt } = this;
    const [assigned, deadEnd] = [`trace.${step}.assigned`, `trace.${step}.dead_end`];
    const paths = this.replay.network.names.map(name => `trace.${step}.domains.${name}`);
    if (!attempt.beginRow([assigned, deadEnd, ...paths])) return false;
    const label = attempt.value(assigned) || this.nextLabel(this.branches[0]) || "";
    const isDue = this.take(label) && attempt.fits(assigned, label);
    attempt.check(assigned, isDue);
    if (!this.meant(label)) return true;
    const due = this.branches[0].at(-1);
    attempt.check(deadEnd, attempt.fits(deadEnd, due.isDeadEnd));
    const domains = paths.map((path, x) => {
      attempt.check(path, attempt.fits(path, due.domains[x]));
      return attempt.isWritten(path) ? this.network.amongValues(x, attempt.names(path)) : due.domains[x];
    });
    let { isDeadEnd } = due;
    if (attempt.isWritten(deadEnd)) isDeadEnd = attempt.value(deadEnd) === true;
    else if (paths.some(path => attempt.isWritten(path))) isDeadEnd = !noneEmpty(domains);
    if (isDue && due.isDeadEnd && !paths.some(path => attempt.isWritten(path))) paths.forEach(path => attempt.acceptEmpty(path));
    this.deadEnds += isDeadEnd - due.isDeadEnd;
    this.branches = this.branches.map(branch => [...branch.slice(0, -1), { ...branch.at(-1), domains, isDeadEnd }]);
    return true;
  }

  take(label) {
    this.tried.push(label);
    const meant = this.meant(label);
    if (!meant) return false;
    const [x, value] = meant;
    const nexts = this.branches.map(branch => this.next(branch)).filter(Boolean);
    const due = nexts.filter(([, y, values]) => y === x && values[0] === value).map(([base, , values]) => [base, values.slice(1)]);
    const ways = due.length ? due : this.branches.flatMap(branch => this.explaining(branch, x, value));
    this.branches = ways.slice(0, MOST_BRANCHES).map(([base, untried]) => [...base, this.choice(base, x, value, untried)]);
    this.deadEnds += this.branches[0].at(-1).isDeadEnd;
    return due.length > 0;
  }

  conclude(hasTable) {
    const { attempt } = this;
    this.branches = [this.branches.find(each => !this.next(each)) ?? this.branches[0]];
    for (let label; (label = this.nextLabel(this.branches[0])); this.take(label)) {
      if (this.tried.length >= MOST_STEPS) return;
    }
    const [branch] = this.branches;
    const solution = branch.length && !branch.at(-1).isDeadEnd ? this.assignment(branch) : new Map();
    this.replay.network.names.forEach((name, x) => attempt.conclude(`solution.${name}`, solution.get(x) ?? null));
    attempt.conclude("assignments", new Fraction(this.tried.length));
    attempt.conclude("dead_ends", new Fraction(this.deadEnds));
    if (hasTable) attempt.conclude("tried", this.tried);
  }

  meant(label) {
    const { labels, network } = this.replay;
    const x = labels.findIndex((each, y) => each.includes(label) && !this.given.includes(y));
    return x < 0 ? null : [x, network.values[x][labels[x].indexOf(label)]];
  }

  nextLabel(branch) {
    const [, x, values] = this.next(branch) ?? [];
    return values ? this.replay.labels[x][this.replay.network.values[x].indexOf(values[0])] : null;
  }

  next(branch) {
    if (!branch.at(-1)?.isDeadEnd) {
      const x = this.selected(branch);
      if (x === undefined) return null;
      const values = this.ordered(branch, x);
      if (values.length) return [branch, x, values];
    }
    const i = branch.findLastIndex(choice => choice.untried.length);
    return i < 0 ? null : [branch.slice(0, i), branch[i].variable, branch[i].untried];
  }

  explaining(branch, x, value) {
    const i = branch.findIndex(choice => choice.variable === x);
    const [base, values] = i < 0 ? [branch, this.ordered(branch, x)] : [branch.slice(0, i), branch[i].untried];
    return [[base, values.slice(values.indexOf(value) + 1)], [base, values.filter(each => each !== value)]];
  }

  assignment(branch) {
    const given = this.given.map(x => [x, this.replay.network.start[x][0]]);
    return new Map([...given, ...branch.map(choice => [choice.variable, choice.value])]);
  }

  domains(branch) { return branch.at(-1)?.domains ?? this.network.start(); }

  hasUnchecked() { return this.given.length > 0 && !this.replay.first_pass; }

  legal(branch) {
    const [domains, assignment] = [this.domains(branch), this.assignment(branch)];
    if (this.replay.inference !== "none" && !this.hasUnchecked()) return domains;
    return domains.map((each, x) => (assignment.has(x) ? each : this.network.legal(x, each, assignment)));
  }

  selected(branch) {
    const { select } = this.replay;
    const assignment = this.assignment(branch);
    const free = this.network.variables.filter(x => !assignment.has(x));
    const legal = select.includes("mrv") ? this.legal(branch) : [];
    const score = (rule, x) => (rule === "mrv" ? legal[x].length : -countOf(this.network.neighbours(x), y => free.includes(y)));
    return sortedBy(free, x => select.map(rule => score(rule, x)))[0];
  }

  ordered(branch, x) {
    const values = this.domains(branch)[x];
    if (!this.replay.lcv) return values;
    const [legal, assignment] = [this.legal(branch), this.assignment(branch)];
    return sortedBy(values, value => [-this.network.checkedForward(legal, assigning(assignment, x, value), x).flat().length]);
  }

  choice(base, x, value, untried) {
    const { network } = this;
    const made = (domains, isDeadEnd) => ({ variable: x, value, untried, domains, isDeadEnd });
    const assignment = assigning(this.assignment(base), x, value);
    const before = this.domains(base).map((domain, y) => (y === x ? [value] : domain));
    if (this.replay.inference === "none") return made(before, !network.legal(x, [value], assignment).length);
    if (this.hasUnchecked() && !network.legal(x, [value], assignment).length) return made(before.map((each, y) => (y === x ? [] : each)), true);
    const mayJoin = ([z, y], domains) => !assignment.has(z) && (this.replay.inference === "ac3" || domains[y].length === 1);
    let after = network.checkedForward(before, assignment, x);
    if (this.replay.inference !== "forward") {
      const arcs = network.variables.filter(y => !sameItems(after[y], before[y])).flatMap(y => network.arcsInto(y));
      after = network.settled(after, arcs.filter(arc => mayJoin(arc, after)).sort(byItems), mayJoin);
    }
    return made(after, !noneEmpty(after));
  }
}
