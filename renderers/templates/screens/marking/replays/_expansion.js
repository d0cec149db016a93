function comparable({ top, bottom }) {
  const [above, below] = [2n * top * 10n ** 12n + bottom, 2n * bottom];
  return above / below - (above % below < 0n ? 1n : 0n);
}

const isClearlyLess = (one, other) => comparable(one) < comparable(other);
const pathTo = node => (node ? [...pathTo(node.parent), node] : []);
const measureOf = (node, key) => ({ g: node.g, h: node.h, f: node.g.plus(node.h) })[key] ?? new Fraction(node.depth);
const stateName = node => node.state.name;

function expansionOf(replay, node, waiting, closed, bound) {
  const found = { orders: [], children: [], cut: [], goal: null };
  if (node.state.is_goal) {
    const sorted = replay.order === "priority" ? [rankedNodes(replay, [], waiting)] : [];
    return { ...found, orders: [waiting, ...sorted], goal: node };
  }
  found.children = childrenOf(replay, node);
  let [old, added] = [waiting, []];
  const hasRivals = ["closed", "reopen"].includes(replay.duplicates) && !replay.keeps_both;
  const barred = replay.duplicates === "path" ? pathTo(node).map(stateName) : [];
  for (const child of found.children) {
    const rival = hasRivals && [...old, ...added].find(each => each.state === child.state);
    if (barred.includes(stateName(child)) || isClosed(replay, child, closed)) continue;
    if (rival && !(replay.replaces === "always" || (replay.replaces !== "never" && isClearlyLess(child.g, rival.g)))) continue;
    if (bound !== null && isClearlyLess(bound, measureOf(child, replay.bounded))) found.cut.push(child);
    else if (replay.tests_children && child.state.is_goal) {
      found.goal = child;
      break;
    } else [old, added] = [old, [...added, child]].map(nodes => nodes.filter(each => each !== rival));
  }
  found.orders = ordersOf(replay, node, old, added);
  return found;
}

function isClosed(replay, node, closed) {
  if (!["closed", "reopen"].includes(replay.duplicates) || !closed.has(stateName(node))) return false;
  return replay.duplicates === "closed" || !isClearlyLess(node.g, closed.get(stateName(node)));
}

function childrenOf(replay, parent) {
  const children = (parent.state.moves ?? []).map(move => {
    const state = replay.states[move.to];
    return { state, g: parent.g.plus(move.cost), h: state.h, parent, move, depth: parent.depth + 1, isFounded: parent.isFounded };
  });
  return ["queue", "stack"].includes(replay.order) ? rankedNodes(replay, children, [], false) : children;
}

function rankOf(replay, node, arrival = 0, byKey = true) {
  const ties = { alphabetical: Number(node.state.place), action: Number(node.move?.place ?? 0), low_h: comparable(node.h), last: -arrival };
  return [byKey ? comparable(measureOf(node, replay.key)) : 0, ...replay.ties.map(tie => ties[tie] ?? arrival)];
}

function rankedNodes(replay, added, old, byKey = true) {
  return sortedBy([...old, ...added], (node, i) => rankOf(replay, node, Math.max(0, i + 1 - old.length), byKey));
}

function ordersOf(replay, node, old, added) {
  if (replay.order === "queue") return [[...old, ...added]];
  if (replay.order === "stack") return [[...added, ...old]];
  const merged = (some, more) => [rankedNodes(replay, more, some), ...[true, false].map(end => slottedIn(replay, some, more, end))];
  if (replay.order === "priority") return merged(old, added);
  const lower = added.filter(child => replay.order === "beam" || isClearlyLess(child.h, node.h));
  const level = old.filter(each => each.depth <= node.depth);
  const orders = merged(old.filter(each => each.depth > node.depth), lower);
  return orders.map(each => (level.length ? [...level, ...each] : each.slice(0, Number(replay.width))));
}

function slottedIn(replay, [...nodes], added, fromFront) {
  for (const child of added) {
    const isAhead = nodes.map(each => byItems(rankOf(replay, each), rankOf(replay, child, 1)) < 0);
    nodes.splice(fromFront ? [...isAhead, false].indexOf(false) : isAhead.lastIndexOf(true) + 1, 0, child);
  }
  return nodes;
}
