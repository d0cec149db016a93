REPLAYS.rows = (replay, attempt) => {
  const number = String.raw`(-?[0-9]{1,9}(?:\.[0-9]{1,9}|/[1-9][0-9]{0,8})?)`;
  const interval = new RegExp(`^(?:${number}(<=?))?[^<=>]+(?:(<=?|>=?|=)${number})?$`);

  // Each end as a text, so that equal ends are the same.
  function endsOf(text) {
    const match = interval.exec(text.replace(/\s/g, "").replaceAll("≤", "<=").replaceAll("≥", ">=").replaceAll("−", "-"));
    if (!match) return [];
    const [, low, lowSign, sign = "", last] = match;
    const end = (typed, isAbove) => `${entered(typed).value} ${isAbove}`;
    const lower = /^[>=]/.test(sign) ? end(last, sign === ">") : low ? end(low, lowSign === "<") : "none";
    return [lower, /^[<=]/.test(sign) ? end(last, sign !== "<") : "none"];
  }

  const rows = [...attempt.cells.keys()].filter(path => path.startsWith(`${replay.key}.`) && path.endsWith(".if")).map(path => path.slice(0, -3));
  const keyOf = row => attempt.cells.get(`${row}.if`).slot.key;
  let unused = rows.filter(row => keyOf(row) !== VOID);
  let isShifted = false;
  let before;
  for (const row of rows) {
    const [path, others] = [`${row}.if`, replay.columns.filter(column => attempt.cells.has(`${row}.${column}`))];
    if (!attempt.beginRow([path, ...others.map(column => `${row}.${column}`)])) continue;
    let fitting;
    if (replay.are_intervals) {
      const [lower, upper] = endsOf(shown(attempt.entry(attempt.cells.get(path).slot.cell.name)));
      fitting = unused.filter(each => upper && upper === endsOf(keyOf(each))[1]);
      attempt.check(path, fitting.length > 0 && lower === before);
      before = upper;
    } else {
      fitting = unused.filter(each => attempt.isKey(`${each}.if`, attempt.value(path)));
      attempt.check(path, fitting.length > 0 && isShifted);
      isShifted ||= attempt.isWrong(path);
    }
    unused = unused.filter(each => !fitting.includes(each));
    for (const column of others) {
      const value = attempt.value(`${row}.${column}`);
      attempt.check(`${row}.${column}`, fitting.some(each => attempt.isKey(`${each}.${column}`, value)));
    }
  }
};
