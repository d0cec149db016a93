// Exact numbers. As in Python, a number is a Fraction, or a float if it is infinite.

// An entry cannot be read, or a rule has no value.
class NoValue extends Error {}
class DivisionByZero extends NoValue {}
class StaysEmpty extends NoValue {}

function unlessNoValue(otherwise, compute) {
  try {
    return compute();
  } catch (error) {
    if (error instanceof NoValue) return otherwise;
    throw error;
  }
}

const absolute = whole => (whole < 0n ? -whole : whole);

class Fraction {
  constructor(numerator, denominator = 1) {
    const top = BigInt(numerator);
    const bottom = BigInt(denominator);
    if (!bottom) throw new DivisionByZero();
    let divisor = absolute(top);
    for (let rest = absolute(bottom); rest; ) [divisor, rest] = [rest, divisor % rest];
    if (bottom < 0n) divisor = -divisor;
    this.top = top / divisor;
    this.bottom = bottom / divisor;
  }

  static parse(text) {
    return new Fraction(...text.split("/"));
  }

  static powerOfTen(exponent) {
    const power = 10n ** BigInt(Math.abs(exponent));
    return exponent < 0 ? new Fraction(1, power) : new Fraction(power);
  }

  plus(other) {
    return new Fraction(this.top * other.bottom + other.top * this.bottom, this.bottom * other.bottom);
  }

  minus(other) {
    return this.plus(other.negated);
  }

  times(other) {
    return new Fraction(this.top * other.top, this.bottom * other.bottom);
  }

  over(other) {
    return new Fraction(this.top * other.bottom, this.bottom * other.top);
  }

  get negated() {
    return new Fraction(-this.top, this.bottom);
  }

  get magnitude() {
    return new Fraction(absolute(this.top), this.bottom);
  }

  get sign() {
    return (this.top > 0n) - (this.top < 0n);
  }

  toString() {
    return this.bottom === 1n ? `${this.top}` : `${this.top}/${this.bottom}`;
  }
}

const ZERO = new Fraction(0);
const ONE = new Fraction(1);
const isExact = value => value instanceof Fraction;

function asNumber(value) {
  if (typeof value === "boolean") return value ? ONE : ZERO;
  if (isExact(value) || typeof value === "number") return value;
  throw new NoValue();
}

function finite(value) {
  if (!isExact(asNumber(value))) throw new NoValue();
  return asNumber(value);
}

// Beside an infinity, only a fraction's sign matters.
function order(one, other) {
  const [a, b] = [asNumber(one), asNumber(other)];
  if (isExact(a) && isExact(b)) return a.minus(b).sign;
  return a === b ? 0 : Math.sign((a.sign ?? a) - (b.sign ?? b));
}
const isLess = (one, other) => order(one, other) < 0;
const isEqual = (one, other) => order(one, other) === 0;

const sum = values => values.reduce((total, value) => total.plus(finite(value)), ZERO);
const product = values => values.reduce((total, value) => total.times(finite(value)), ONE);
const largest = values => values.reduce((most, value) => (isLess(most, value) ? value : most));
const smallest = values => values.reduce((least, value) => (isLess(value, least) ? value : least));
