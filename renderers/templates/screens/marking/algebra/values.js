// The value of a formula. It mirrors runner/algebra/values.py.

const HUGE = 10n ** 1000n;
const MOST_BITS = new Fraction(2 * bitLength(HUGE));
const MOST_FACTORIAL = 450n;
const MOST_EXP = new Fraction(2000);
const NOISE = Fraction.powerOfTen(-40);
const CANCELLED = Fraction.powerOfTen(-15);
const SMALL = Fraction.powerOfTen(10);
const ONE_HALF = new Fraction(1, 2);

const floorOf = ({ top, bottom }) => new Fraction(top / bottom - BigInt(top % bottom < 0n));

// Gives `{ value, isRounded }`. `point` is a map from each symbol to its value.
function valueAt(formula, point, base = null) {
  const evaluation = new Evaluation(point, base);
  return { value: evaluation.of(formula), isRounded: evaluation.isRounded };
}

class Evaluation {
  constructor(point, base) {
    Object.assign(this, { point, base, isRounded: false });
  }

  of({ operation, parts, text }) {
    if (operation === "symbol") return this.point.get(text);
    const value = text ? plainNumber(text.toLowerCase()) : this.apply(operation, parts.map(part => this.of(part)));
    refuseIf(absolute(value.top) >= HUGE || value.bottom >= HUGE);
    const whole = this.isRounded && floorOf(value.plus(ONE_HALF));
    return whole && isLess(value.minus(whole).magnitude, NOISE.times(value.magnitude)) ? whole : value;
  }

  rounded(value, isRounded = true) {
    this.isRounded ||= isRounded;
    return value;
  }

  apply(operation, values) {
    const [first, last] = [values[0], values.at(-1)];
    switch (operation) {
      case "+": return this.sum(first, last);
      case "-": return this.sum(first, last.negated);
      case "*": return first.times(last);
      case "/": return first.over(last);
      case "//": return floorOf(first.over(last));
      case "%": return first.minus(last.times(floorOf(first.over(last))));
      case "negative": return first.negated;
      case "abs": return first.magnitude;
      case "floor": return floorOf(first);
      case "ceil": return floorOf(first.negated).negated;
      case "min": return smallest(values);
      case "max": return largest(values);
      case "^": return this.power(first, last);
      case "sqrt": return this.power(first, ONE_HALF);
      case "exp":
        refuseIf(isLess(MOST_EXP, first.magnitude));
        return this.rounded(exponential(first), first.sign !== 0);
      case "ln": return this.rounded(logarithm(first), !isEqual(first, ONE));
      case "log": return this.rounded(logarithm(last).over(logarithm(finite(this.base))));
      case "log_": return this.rounded(logarithm(last).over(logarithm(first)));
      default: return new Fraction(ways(operation, first, last));
    }
  }

  sum(first, second) {
    const total = first.plus(second);
    if (!this.isRounded || !isLess(total.magnitude, CANCELLED.times(first.magnitude))) return total;
    refuseIf(isLess(SMALL, first.magnitude) || isLess(NOISE.times(first.magnitude), total.magnitude));
    return ZERO;
  }

  power(base, exponent) {
    const length = Math.max(bitLength(base.top), bitLength(base.bottom));
    refuseIf(length > 1 && isLess(MOST_BITS, exponent.magnitude.times(new Fraction(length))));
    refuseIf(base.sign < 0 && exponent.bottom > 1n);
    const isExactly = exponent.bottom === 1n || (exponent.bottom === 2n && exactRoot(base)) || !base.sign || isEqual(base, ONE);
    return this.rounded(raised(base, exponent), !isExactly);
  }
}

// n (n − 1) ... with k factors.
const falling = (n, k) => Array.from({ length: Number(k) }, (_, i) => n - BigInt(i)).reduce((total, each) => total * each, 1n);

function ways(operation, first, last) {
  const [n, k] = [first.top, last.top];
  refuseIf(first.bottom > 1n || last.bottom > 1n || n < 0n || (operation === "factorial" && n > MOST_FACTORIAL));
  if (k < 0n || k > n) return 0n;
  const factors = operation === "choose" && n - k < k ? n - k : k;
  refuseIf(isLess(MOST_BITS, new Fraction(factors * BigInt(bitLength(n)))));
  return falling(n, factors) / (operation === "choose" ? falling(factors, factors) : 1n);
}
