REPLAYS.paths = (replay, attempt) => {
  const start = replay.states[0].name;
  attempt.creditWithoutStart("path", start);
  const names = attempt.names("path");
  const byStates = walkOf(replay, names.slice(names[0] === start ? 1 : 0), move => replay.states[move.to].name);
  const byActions = walkOf(replay, attempt.names("actions"), move => move.action);
  if (byStates.length && attempt.fits("actions", byStates.map(move => move.action))) attempt.accept("actions");
  const adds = moves => moves.length && attempt.fits("cost", sum(moves.map(move => move.cost)));
  if ([byStates, byActions].some(adds)) attempt.accept("cost");
};

function walkOf(replay, names, called) {
  let state = replay.states[0];
  const walk = [];
  for (const name of names) {
    const moves = (state.moves ?? []).filter(move => called(move) === name);
    if (!moves.length) return [];
    walk.push(moves.sort((one, other) => order(one.cost, other.cost))[0]);
    state = replay.states[walk.at(-1).to];
  }
  return state.is_goal ? walk : [];
}
