// The number in an entry that may also hold working, a unit or thousands separators. It mirrors runner/marking/quantities.py.

const LONGEST_QUANTITY = 1000;
const UNITS = `
    km m cm mm mi mile kilometre kilometer metre meter s sec second ms min minute h hr hour day year kg g litre liter
    bit byte nat unit point pt dollar euro pound cent eur usd gbp step move action node state leaf leaves level ply
    plies edge arc path cell square tile flip crossing expansion iteration round sweep epoch update pass passes time
    model row clause world solution assignment check backtrack conflict parameter entry entries sample example error
    mistake weight value utility util
`;
const UNIT = pattern("g")`(?<=[0-9. ])(?:${singleSpaced(UNITS).replaceAll(" ", "|")})s?$|[$€£¥°]$|(?<=^-?)[$€£¥]`;
const LEAD = /^(?:[a-z ]+:|about|approx(?:imately|\.)?|roughly|ca\.) ?/;
const EQUALS = /[=≈≃≅]/y;
const ALTERNATIVES = /[;\n≠]|, | or | and /y;
const GROUPED = /^([-+]?[1-9][0-9]{0,2}([,.' ])[0-9]{3}(?:\2[0-9]{3})*)(?!\2)([.,][0-9]+)?$/;

function quantity(text, keys = []) {
  if (characters(text) > LONGEST_QUANTITY) throw new NoValue();
  const sides = piecesOf(text.toLowerCase(), EQUALS);
  if (!sides.length || sides.some(side => piecesOf(side, ALTERNATIVES).length > 1 || side.endsWith("!"))) throw new NoValue();
  const [before, result] = [null, ...sides.slice(-2).map(side => numberOnSide(side, keys.filter(isExact)))].slice(-2);
  if (result && before && isRoundedBeside(before, result, sides.at(-1))) return before;
  if (result) return result;
  if (before && sides.length === 2 && /^[-+*×·/0-9.() ]+$/.test(sides[1])) return before;
  throw new NoValue();
}

function isRoundedBeside(exact, result, typed) {
  const places = /^-?[0-9]*[.,]([0-9]+)$/.exec(typed);
  if (!places || exact.decimal || !isExact(exact.value)) return false;
  const error = exact.value.minus(result.value).magnitude;
  return !isLess(Fraction.powerOfTen(-places[1].length), error.plus(error));
}

function numberOnSide(side, keys) {
  const text = strip(unwrapped(side, OPENING).replace(LEAD, "").replace(/per ?cent$/, "%").replace(UNIT, ""));
  const grouped = GROUPED.exec(text);
  return unlessNoValue(null, () => (grouped ? withThousands(grouped, keys) : entered(text)));
}

function withThousands([text, start, separator, places = ""], keys) {
  const whole = entered(start.replaceAll(separator, "") + places.replace(",", "."));
  if ("' ".includes(separator) || places || text.split(separator).length > 2) return whole;
  const decimal = entered(text.replace(",", "."));
  if (separator === ".") return keys.some(key => isEqual(key, whole.value)) ? null : decimal;
  const isNear = ratio => !isLess(ratio, new Fraction(1, 2)) && !isLess(new Fraction(2), ratio);
  const near = [whole, decimal].filter(each => keys.some(key => isNear(key.over(each.value))));
  return near.length === 1 ? near[0] : null;
}
