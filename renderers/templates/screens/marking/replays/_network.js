// An arc is a pair of variables, and an assignment is a Map.

const isArc = one => other => sameItems(one, other);
const noneEmpty = domains => domains.every(domain => domain.length);
const assigning = (assignment, x, value) => new Map(assignment).set(x, value);

class Network {
  constructor(table) {
    this.table = table;
    this.variables = table.names.map((_, x) => x);
    const relations = table.relations.map(({ variables, allowed }) => ({ variables: variables.map(Number), allowed }));
    this.on = this.variables.map(x => relations.filter(each => each.variables.includes(x)));
  }

  start() { return [...this.table.start]; }
  amongValues(x, names) { return this.table.values[x].filter(value => names.includes(value)); }

  holds({ variables, allowed }, assignment) {
    if (!variables.every(x => assignment.has(x))) return true;
    const { values } = this.table;
    return allowed[variables.reduce((position, x) => position * values[x].length + values[x].indexOf(assignment.get(x)), 0)] === "1";
  }

  neighbours(x) { return this.variables.filter(y => y !== x && this.on[x].some(each => each.variables.includes(y))); }
  between(x, y) { return this.on[x].filter(({ variables }) => x !== y && variables.length === 2 && variables.includes(y)); }
  arcsInto(x) { return this.variables.filter(z => this.between(x, z).length).map(z => [z, x]); }
  requeued([x, y]) { return this.arcsInto(x).filter(([z]) => this.table.requeue_all || z !== y); }

  unsupported(domains, [x, y]) {
    const relations = this.between(x, y);
    const goes = (value, other) => relations.every(each => this.holds(each, new Map([[x, value], [y, other]])));
    return domains[x].filter(value => !domains[y].some(other => goes(value, other)));
  }

  legal(x, domain, assignment, through = null) {
    const relations = this.on[x].filter(each => through === null || each.variables.includes(through));
    return domain.filter(value => relations.every(each => this.holds(each, assigning(assignment, x, value))));
  }

  checkedForward(domains, assignment, x) {
    return domains.map((each, y) => (assignment.has(y) ? each : this.legal(y, each, assignment, x)));
  }

  settled([...domains], [...queue], mayJoin = () => true) {
    while (queue.length && noneEmpty(domains)) {
      const arc = queue.shift();
      const removed = this.unsupported(domains, arc);
      if (!removed.length) continue;
      domains[arc[0]] = domains[arc[0]].filter(value => !removed.includes(value));
      queue.push(...this.requeued(arc).filter(each => !queue.some(isArc(each)) && mayJoin(each, domains)));
    }
    return domains;
  }
}
