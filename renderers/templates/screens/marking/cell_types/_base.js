// Each file here is the twin of the module of its name in runner/marking/cell_types, which documents the methods.

const CELL_TYPES = {};

class BaseType {
  isProse = false;

  constructor(cell) {
    this.cell = cell;
  }

  lists(names) {
    return new ListReader(names, this.cell.knowsNames || this.cell.options.length > 0, this.cell.measure);
  }

  amongOptions(names) {
    const { options } = this.cell;
    if (!names.length || (options.length && !names.every(name => options.includes(name)))) throw new NoValue();
    return names;
  }

  equals(value, right, precision) { return value === right; }
  credit(value, right, precision) { return ZERO; }
  firstWrong(value, rights, precision) { return null; }
  asOperand(value) { return value; }
  acceptedFromRule(result) { return [result]; }
}
