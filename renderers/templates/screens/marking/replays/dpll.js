REPLAYS.dpll = (replay, attempt) => {
  if (!attempt.isWrong("assignments") || !attempt.value("assignments")) return;
  const opposite = literal => (literal.startsWith("not ") ? literal.slice(4) : `not ${literal}`);
  let trail = new Map();
  // A clause that is true is null.
  const remaining = () => replay.clauses.map(clause => (clause.some(each => trail.has(each)) ? null : clause.filter(each => !trail.has(opposite(each)))));
  const falseClauses = () => remaining().flatMap((clause, i) => (clause?.length === 0 ? [i] : []));

  function flips() {
    const tries = [...trail].filter(([, isSplit]) => isSplit !== false);
    return tries.slice(Math.max(0, tries.findLastIndex(([, isSplit]) => isSplit))).map(([literal]) => [opposite(literal), false]);
  }

  function choice() {
    const left = remaining().filter(Boolean);
    const present = new Set(left.flat());
    const literals = replay.symbols.flatMap(symbol => [symbol, opposite(symbol)]);
    const tests = {
      unit: each => left.some(clause => sameItems(clause, [each])),
      pure: each => present.has(each) && !present.has(opposite(each)),
    };
    const [forced] = replay.shortcuts.flatMap(shortcut => literals.filter(tests[shortcut]));
    if (forced) return [[forced, false]];
    const symbols = replay.symbols.filter(each => present.has(each) || present.has(opposite(each)));
    return symbols.slice(0, 1).map(each => [replay.true_first ? each : opposite(each), true]);
  }

  let overlooked = [];
  const follow = attempt.names("assignments").slice(0, MOST_STEPS).map(literal => {
    const falseNow = falseClauses();
    const due = new Map(falseNow.some(i => !overlooked.includes(i)) ? flips() : choice());
    if (trail.has(opposite(literal))) {
      trail = new Map([...trail].slice(0, [...trail.keys()].indexOf(opposite(literal)))).set(literal, false);
      overlooked = falseClauses().filter(i => overlooked.includes(i));
    } else {
      if (!trail.has(literal)) trail.set(literal, due.get(literal));
      overlooked = falseNow;
    }
    return due.has(literal);
  });
  attempt.checkSteps("assignments", follow);

  for (const hasModel of [false, true]) {
    if (hasModel ? countOf(remaining(), Boolean) > 1 : !falseClauses().length) continue;
    attempt.conclude("satisfiable", hasModel);
    attempt.conclude("entailed", !hasModel);
    for (const path of ["model", "counter_model"]) {
      const model = attempt.names(path);
      const holds = each => (each.startsWith("not ") ? !model.includes(opposite(each)) : model.includes(each));
      if (!hasModel) attempt.conclude(path, null);
      else if ([...trail.keys()].every(holds)) attempt.conclude(path, model);
    }
  }
};
