// Whether two formulas are the same function. It mirrors runner/algebra/comparing.py.

const FEWEST_POINTS = 6;
const SAME = Fraction.powerOfTen(-25);

function isSameFunction(given, right, points) {
  const hasLog = [given, right].flatMap(partsIn).some(part => part.operation === "log");
  const bases = [new Fraction(2), ...(hasLog ? [exponential(ONE), new Fraction(10)] : [])];
  const [verdict, ...others] = bases.map(base => isSameInBase(given, right, points, base));
  refuseIf(others.includes(!verdict));
  return verdict;
}

function isSameInBase(given, right, points, base) {
  let agreed = 0;
  for (const point of points) {
    const [wanted, own] = unlessNoValue([], () => [right, given].map(formula => valueAt(formula, point, base)));
    if (!own) continue;
    const allowed = own.isRounded || wanted.isRounded ? SAME.times(wanted.value.magnitude) : ZERO;
    if (isLess(allowed, own.value.minus(wanted.value).magnitude)) return false;
    agreed++;
  }
  refuseIf(agreed < FEWEST_POINTS);
  return true;
}
