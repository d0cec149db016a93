const MOST_QUEUES = 9;

const withoutArcs = (queue, arcs) => queue.filter(arc => !arcs.some(isArc(arc)));

function queuesExplaining(queue, arc) {
  const at = queue.findIndex(isArc(arc));
  return [queue, withoutArcs(queue, queue.slice(0, 1)), ...(at < 0 ? [] : [queue.slice(at)])];
}

REPLAYS.arcs = (replay, attempt) => {
  const network = new Network(replay.network);
  const domains = network.start();
  let queues = [replay.queue.map(arc => arc.map(Number))];
  let step = 1;
  for (; ; step++) {
    const paths = [`revisions.${step}.arc`, `revisions.${step}.removed`];
    if (!attempt.beginRow(paths)) break;
    let arc = attempt.names(paths[0]).map(name => replay.network.names.indexOf(name));
    if (!attempt.isWritten(paths[0]) && queues[0].length) arc = queues[0][0];
    if (arc.length !== 2 || arc.includes(-1) || !network.between(...arc).length) {
      attempt.slip();
      queues = queues.flatMap(queue => [withoutArcs(queue, queue.slice(0, 1)), queue]).slice(0, MOST_QUEUES);
      continue;
    }
    const leading = queues.filter(queue => queue.slice(0, 1).some(isArc(arc)));
    attempt.check(paths[0], leading.length > 0);
    queues = leading.length ? leading : queues.flatMap(queue => queuesExplaining(queue, arc)).slice(0, MOST_QUEUES);
    let removed = network.unsupported(domains, arc);
    attempt.check(paths[1], attempt.fits(paths[1], removed));
    if (attempt.isWritten(paths[1])) removed = attempt.names(paths[1]);
    domains[arc[0]] = domains[arc[0]].filter(value => !removed.includes(value));
    queues = queues.map(queue => [...withoutArcs(queue, [arc]), ...(removed.length ? network.requeued(arc) : [])]);
  }
  if (step > 1 && !(noneEmpty(queues) && noneEmpty(domains))) attempt.conclude("arcs_taken", new Fraction(step - 1));
  concludeArcs(network, queues.map(queue => network.settled(domains, queue)), attempt);
};

function concludeArcs(network, endings, attempt) {
  for (const domains of endings) {
    attempt.conclude("consistent", noneEmpty(domains));
    const asked = network.table.names.map((name, x) => [`domains.${name}`, domains[x]]).filter(([path]) => attempt.cells.has(path));
    for (const [path, domain] of asked) attempt.conclude(path, domain, ...(noneEmpty(domains) ? [] : [null]));
    const slips = countOf(asked, ([path, domain]) => !attempt.fits(path, domain));
    if (slips === 1 && asked.every(([path]) => attempt.isWritten(path))) {
      attempt.conclude("consistent", noneEmpty(asked.map(([path]) => attempt.names(path))));
    }
  }
}
