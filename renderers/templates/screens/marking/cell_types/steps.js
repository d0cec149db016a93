// Names in order, each with a number or null. It mirrors `ValuedNames` in runner/exercise/form.py.
const valuedNames = (names, numbers) => Object.assign([...names], { numbers });

CELL_TYPES.steps = class extends NameList {
  read(entry) {
    const chains = this.chains(entry);
    const names = this.amongOptions(namesIn(chains));
    const numbers = chains.flat().map(item => item.number);
    const hasPaths = names.length > chains.length && (chains.length > 1 || (numbers.at(-1) && !numbers[0]));
    if (this.cell.within && hasPaths) throw new NoValue();
    return this.cell.measure ? valuedNames(names, numbers) : names;
  }

  equals(value, right, precision) {
    return Array.isArray(right) && value.length === right.length && commonStart(value, right, precision) === right.length;
  }

  credit(value, right, precision) {
    return new Fraction(commonStart(value, right, precision), Math.max(value.length, right.length));
  }

  firstWrong(value, rights, precision) {
    return 1 + Math.max(0, ...rights.map(right => commonStart(value ?? [], right ?? [], precision)));
  }

  asOperand(value) { return value.numbers ? valuedNames(value, value.numbers.map(number => number && number.value)) : value; }
};

function commonStart(given, right, precision) {
  let length = 0;
  while (length < given.length && isSameStep(given, right, length, precision)) length++;
  return length;
}

function isSameStep(given, right, i, precision) {
  const [typed, exact] = [given, right].map(each => each.numbers?.[i] ?? null);
  return given[i] === right[i] && (typed === null || exact === null || isRightNumber(typed, exact, precision));
}
