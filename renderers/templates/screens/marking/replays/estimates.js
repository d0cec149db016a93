REPLAYS.estimates = (replay, attempt) => {
  const { states } = replay;
  const moves = replay.moves.map(([x, y, cost]) => [Number(x), Number(y), cost]);
  const pathOf = (state, column) => `states.${state.row ?? ""}.${column}`;
  const own = (state, column) => (attempt.isWrong(pathOf(state, column)) ? attempt.number(attempt.value(pathOf(state, column))) : state[column]);
  const h = states.map(state => own(state, "h") ?? ZERO);
  const costs = states.map(state => own(state, "true_cost"));
  states.forEach((state, i) => {
    const [estimate, trueCost] = [pathOf(state, "h"), pathOf(state, "true_cost")];
    if (!attempt.beginRow([estimate, trueCost], { mayRepeat: true })) return;
    const ways = moves.filter(([x, y]) => x === i && y !== i && costs[y]).map(([, y, cost]) => cost.plus(costs[y]));
    attempt.check(estimate, false);
    attempt.check(trueCost, ways.length > 0 && !state.is_goal && attempt.fits(trueCost, smallest(ways)));
  });
  const tooHigh = states.filter((_, i) => costs[i] && isClearlyLess(costs[i], h[i])).map(state => state.name);
  const steep = moves.filter(([x, y, cost]) => comparable(h[x].minus(h[y]).minus(cost)) > 0n).map(([x, y]) => [states[x].name, states[y].name]);
  for (const [verdict, listed, failures] of [["admissible", "overestimates", tooHigh], ["consistent", "inconsistent", steep]]) {
    attempt.conclude(listed, failures);
    attempt.conclude(verdict, !failures.length);
    if (attempt.isWritten(listed)) attempt.conclude(verdict, !attempt.names(listed).length);
  }
};
