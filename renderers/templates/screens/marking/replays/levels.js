REPLAYS.levels = (replay, attempt) => {
  let above = new Map([[0, ZERO]]);
  for (const [n, level] of replay.levels.entries()) {
    const [path, count] = [`costs.${n + 2}`, `levels.${n + 2}`];
    const due = new Map(level.flatMap(([parent, cost], i) => (above.has(Number(parent)) ? [[i, above.get(Number(parent)).plus(cost)]] : [])));
    above = due;
    if (!attempt.beginRow([path, count])) continue;
    const written = attempt.value(path) ?? [];
    attempt.check(path, attempt.fits(path, [...due.values()]));
    attempt.check(count, attempt.fits(count, new Fraction(written.length || due.size)));
    if (!attempt.isWritten(path)) continue;
    const nodes = [...due.keys()];
    const isNear = (each, i) => attempt.isNear(path, each, due.get(nodes[i]));
    if (written.length === nodes.length - 1) nodes.splice([...written.map(isNear), false].indexOf(false), 1);
    if (written.length !== nodes.length) return;
    above = new Map(written.map((each, i) => [nodes[i], isNear(each, i) ? due.get(nodes[i]) : (attempt.number(each) ?? ZERO)]));
  }
};
