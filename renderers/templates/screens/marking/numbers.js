// Numbers as students type them, and when a rounded one is right. It mirrors runner/marking/numbers.py.

const LONGEST_NUMBER = 200;
const LARGEST_EXPONENT = 999;
const DIGITS_OF_A_FLOAT = 15;
const SIGN_BEFORE = /^[≈~=≤≥] */;
const INFINITY = /^([-+]?) *(?:∞|\.?inf|infinity)$/;
const DECIMAL_COMMA = /^[-+]?(?![1-9][0-9]{0,2},[0-9]{3}(?![0-9]))[0-9]*,[0-9]+(e[-+]?[0-9]+)?$/;
const TIMES_TEN = / *[×x*·] *10(?:\^|\*\*) *\(?([-+]?[0-9]+)\)?$/;
const MIXED = /^(-?)([0-9]+) +([0-9]+\/[0-9]+)$/;
const RATIO = /^([-+]?[0-9]+) *\/ *([0-9]+)$/;
const DECIMAL = /^([-+]?)(?=\.?[0-9])([0-9]*)\.?([0-9]*)(?:e([-+]?[0-9]+))?$/;

class Entered {
  // `decimal` is whether it was typed as one, and so may be rounded.
  constructor(value, decimal) {
    this.value = value;
    this.decimal = decimal;
  }
}

function plainNumber(text) {
  const ratio = RATIO.exec(text);
  if (ratio) return new Fraction(ratio[1], ratio[2]);
  const [found, sign, whole, places, exponent = 0] = DECIMAL.exec(text) ?? [];
  if (!found || Math.abs(exponent) > LARGEST_EXPONENT) throw new NoValue();
  return new Fraction(sign + whole + places).times(Fraction.powerOfTen(exponent - places.length));
}

function entered(typed) {
  if (characters(typed) > LONGEST_NUMBER) throw new NoValue();
  let text = normalised(typed).toLowerCase().replaceAll("- ", "-").replace(SIGN_BEFORE, "");
  const infinite = INFINITY.exec(text);
  if (infinite) return new Entered(infinite[1] === "-" ? -Infinity : Infinity, false);
  const mixed = MIXED.exec(text);
  if (mixed) {
    const size = new Fraction(mixed[2]).plus(plainNumber(mixed[3]));
    return new Entered(mixed[1] ? size.negated : size, false);
  }
  const scale = text.endsWith("%") ? new Fraction(1, 100) : ONE;
  text = strip(text.replace(/%$/, "")).replace(TIMES_TEN, "e$1");
  if (DECIMAL_COMMA.test(text)) text = text.replace(",", ".");
  return new Entered(plainNumber(strip(text)).times(scale), !text.includes("/"));
}

// Whether it is a number that is not whole and has more than so many digits.
function hasToBeRounded(exact, digits) {
  return isExact(exact) && exact.bottom > 1n && exact.over(Fraction.powerOfTen(exponentOf(exact) + 1 - digits)).bottom > 1n;
}

// Zeros at the end may be left off, and a half may be rounded either way.
function isRightNumber({ value, decimal }, exact, { digits, tolerance }) {
  if (isEqual(value, exact)) return true;
  if (!decimal || !isExact(value) || !isExact(exact) || !value.sign || !exact.sign) return false;
  const error = value.minus(exact).magnitude;
  if (isLess(error, tolerance.times(exact.magnitude)) && hasToBeRounded(exact, digits)) return true;
  const typedDigits = digitsOf(value);
  const unit = Fraction.powerOfTen(exponentOf(exact) + 1 - Math.min(Math.max(digits, typedDigits), DIGITS_OF_A_FLOAT));
  const isRounded = typedDigits > DIGITS_OF_A_FLOAT || value.over(unit).bottom === 1n;
  return isRounded && !isLess(unit, error.plus(error));
}

function digitsOf(decimal) {
  const whole = decimal.magnitude.times(Fraction.powerOfTen(decimal.bottom.toString(2).length));
  return `${whole}`.replace(/0+$/, "").length;
}

// The power of ten of the first digit.
function exponentOf({ magnitude }) {
  const exponent = `${magnitude.top}`.length - `${magnitude.bottom}`.length;
  return exponent - isLess(magnitude, Fraction.powerOfTen(exponent));
}
