// The rule by which a cell follows from others. It mirrors runner/exercise/follow_through.py.

// What the key has in a cell that stays empty.
const VOID = Symbol("void");

// A value as runner/documents/practice/schemes.py writes it.
function decoded(value) {
  if (Array.isArray(value)) return value.map(decoded);
  if (value === null || typeof value !== "object") return value;
  if (value.void) return VOID;
  if (value.names) return valuedNames(value.names, decoded(value.numbers));
  return value.infinity ? value.infinity * Infinity : Fraction.parse(value.number);
}

// The cells that a rule reads.
const sourcesOf = rule => (rule.operation === "entry" ? [rule.cell] : (rule.operands ?? []).flatMap(sourcesOf));

const asPythonText = value => (value === null ? "None" : value === true ? "True" : value === false ? "False" : String(value));

// Roots, powers, exp and log, to 50 digits. They mirror runner/basics/numbers.py.
// Their series are summed in whole numbers, in which SERIES_ONE stands for 1.
const SERIES_ONE = 10n ** 130n;
const NEAR_ONE = Fraction.powerOfTen(-60);
const LARGEST_EXP = new Fraction(9000);
const MOST_POWER_BITS = 13000n;

const bitLength = whole => absolute(whole).toString(2).length;
const inSeriesUnits = value => (value.top * SERIES_ONE) / value.bottom;
const twoToThe = n => (n < 0n ? new Fraction(1, 1n << -n) : new Fraction(1n << n));

function toFiftyDigits(value) {
  const unit = Fraction.powerOfTen(exponentOf(value) - 49);
  const { top, bottom } = value.over(unit);
  return new Fraction((2n * top + BigInt(value.sign) * bottom) / (2n * bottom)).times(unit);
}

// ln x = 2 (z + z³/3 + z⁵/5 + ...), where z = (x − 1) / (x + 1). It is quick from 1/2 to 2.
function logSeries(value) {
  const z = inSeriesUnits(value.minus(ONE).over(value.plus(ONE)));
  let total = 0n;
  for (let n = 1n, term = z; term; n += 2n, term = (term * z * z) / SERIES_ONE ** 2n) total += term / n;
  return 2n * total;
}
const LOG_OF_TWO = logSeries(new Fraction(2));

function longLogarithm(value) {
  if (value.sign <= 0) throw new NoValue();
  if (isLess(value.minus(ONE).magnitude, NEAR_ONE)) return value.minus(ONE);
  const twos = BigInt(bitLength(value.top) - bitLength(value.bottom));
  return new Fraction(logSeries(value.over(twoToThe(twos))) + twos * LOG_OF_TWO, SERIES_ONE);
}

const logarithm = value => (isEqual(value, ONE) ? ZERO : toFiftyDigits(longLogarithm(value)));

function exponential(value) {
  if (isLess(LARGEST_EXP, value)) throw new NoValue();
  if (isLess(value, LARGEST_EXP.negated)) return ZERO;
  const x = inSeriesUnits(value);
  let total = 0n;
  for (let n = 1n, term = SERIES_ONE; term; term = (term * (x % LOG_OF_TWO)) / (SERIES_ONE * n++)) total += term;
  return toFiftyDigits(new Fraction(total, SERIES_ONE).times(twoToThe(x / LOG_OF_TWO)));
}

// Rounded down, by Newton's method.
function wholeRoot(whole) {
  let root = 1n << BigInt(Math.ceil(bitLength(whole) / 2));
  while (root * root > whole) root = (root + whole / root) / 2n;
  return root;
}

// Null unless the value is a square.
function exactRoot(value) {
  if (value.sign < 0) throw new NoValue();
  const root = new Fraction(wholeRoot(value.top), wholeRoot(value.bottom));
  return isEqual(root.times(root), value) ? root : null;
}

function raised(base, exponent) {
  const root = exponent.bottom === 2n && exactRoot(base);
  if (root) return raised(root, new Fraction(exponent.top));
  if (!base.sign && exponent.sign > 0) return ZERO;
  if (exponent.bottom === 1n) {
    const times = absolute(exponent.top);
    if (BigInt(Math.max(bitLength(base.top), bitLength(base.bottom))) * times <= MOST_POWER_BITS) {
      const result = new Fraction(base.top ** times, base.bottom ** times);
      return exponent.sign < 0 ? ONE.over(result) : result;
    }
    if (base.sign < 0) return raised(base.negated, exponent).times(times % 2n ? ONE.negated : ONE);
  }
  return exponential(exponent.times(longLogarithm(base)));
}

function apply(rule, entries, state) {
  const { operation, operands, names } = rule;
  if (operation === "value") return rule.askedBefore ? entries(rule) : decoded(rule.value);
  if (operation === "entry") return entries(rule.cell);
  if (operation === "empty") throw new StaysEmpty();
  if (operation === "state") return state;
  if (operation === "repeat") {
    let now = apply(operands[0], entries, state);
    for (let n = 0, before; n < names[0] && `${now}` !== before; n++) {
      before = `${now}`;
      for (const step of operands.slice(1)) now = apply(step, entries, now);
    }
    return now;
  }
  if (operation === "pick") {
    const chosen = names.indexOf(asPythonText(apply(operands[0], entries, state)));
    if (chosen < 0) throw new NoValue();
    return apply(operands[1 + chosen], entries, state);
  }
  const values = operands.map(operand => apply(operand, entries, state));
  switch (operation) {
    case "sum":
      return sum(values);
    case "product":
      return product(values);
    case "ratio":
      return finite(values[0]).over(finite(values[1]));
    case "power":
      return raised(finite(values[0]), finite(values[1]));
    case "exp":
      return exponential(finite(values[0]));
    case "log":
      return logarithm(finite(values[0]));
    case "sqrt":
      return raised(finite(values[0]), new Fraction(1, 2));
    case "abs":
      return finite(values[0]).magnitude;
    case "ranked": {
      const places = [...names.keys()].sort((i, j) => order(values[1 + j], values[1 + i]));
      return places.slice(0, Number(values[0].top)).map(i => names[i]);
    }
    case "compare":
      return values[2 + order(values[0], ZERO)];
    case "has": {
      const isIt = group => group.every(name => names.includes(name)) && names.every(name => group.includes(name));
      return (values[0] ?? []).some(item => isIt([item].flat())) ? ONE : ZERO;
    }
    case "those":
      return names.filter((_, i) => order(values[i], ZERO) > 0);
    case "size":
      if (!Array.isArray(values[0])) throw new NoValue();
      return new Fraction(values[0].length);
    case "list":
      return values;
    case "splice":
      if (typeof values[0] !== "string") throw new NoValue();
      return names.join(values[0]);
    case "item":
      if (!(values[0]?.length >= names[0])) throw new NoValue();
      return values[0][names[0] - 1];
  }
  if (!values.length) throw new NoValue();
  if (operation === "min") return smallest(values);
  const most = largest(values);
  if (operation === "max") return most;
  const winners = names.filter((_, i) => values[i] === most || isEqual(values[i], most));
  return operation === "best" ? winners : winners[0];
}
