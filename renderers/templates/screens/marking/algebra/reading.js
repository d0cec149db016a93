// Reading a formula. It mirrors runner/algebra/reading.py, which gives an example of each thing that is refused.

const MOST_NESTING = 25;
const CLOSED_BY = { "(": ")", "[": "]", "{": "}", "⌊": "⌋", "⌈": "⌉", "|": "|" };
const ENCLOSING = { "⌊": "floor", "⌈": "ceil", "|": "abs" };
const OF_TWO = { choose: "choose", perm: "perm", C: "choose", P: "perm", pow: "^", frac: "/" };
const WITHOUT_BRACKETS = ["sqrt", "log", "ln", "log2", "log10", "log_"];

const algebraic = (operation, parts, text = "") => ({ operation, parts, text });
const partsIn = formula => [formula, ...formula.parts.flatMap(partsIn)];

function readFormula(text, symbols) {
  const reader = new FormulaReader(piecesIn(text, symbols));
  const formula = reader.whole(false);
  refuseIf(!reader.take("end"));
  return formula;
}

class FormulaReader {
  constructor(pieces) {
    Object.assign(this, { pieces, at: 0, open: [], depth: 0, simple: null });
  }

  get next() { return this.pieces[this.at]; }
  isAt(offset, ...kinds) { return kinds.includes(this.pieces[this.at + offset]?.kind); }
  take(...kinds) { return this.isAt(0, ...kinds) ? this.pieces[this.at++] : null; }
  isChoose() { return this.next.text === "choose" && !this.startsAPair(this.at + 1); }

  nested(read) {
    refuseIf(++this.depth > MOST_NESTING);
    const formula = read();
    this.depth--;
    return formula;
  }

  startsAPair(at) {
    let depth = 0;
    for (const { kind } of this.pieces.slice(at)) {
      depth += ["(", "[", "{"].includes(kind) - [")", "]", "}"].includes(kind);
      if (depth <= 0 || (depth === 1 && kind === ",")) return depth === 1;
    }
    return false;
  }

  factorFollows() {
    if (this.isAt(0, "|")) return this.open.at(-1) !== "|";
    return this.isAt(0, "number", "symbol", "function", "C", "P", ...Object.keys(CLOSED_BY)) && !this.isChoose();
  }

  whole(inBrackets = true) {
    const left = this.sum();
    if (!this.isChoose()) return left;
    const isSimple = left === this.simple;
    this.at++;
    const right = this.sum();
    refuseIf(!(inBrackets || (isSimple && right === this.simple)));
    return algebraic("choose", [left, right]);
  }

  sum() {
    let left = this.product();
    for (let sign; (sign = this.take("+", "-")); ) left = algebraic(sign.kind, [left, this.product()]);
    return left;
  }

  product() {
    let last = this.signed();
    let left = last;
    for (;;) {
      const sign = this.take("*", "/", "//", "%");
      if (sign) {
        left = algebraic(sign.kind, [left, (last = this.signed())]);
        refuseIf(sign.kind !== "*" && this.factorFollows());
      } else if (this.factorFollows()) {
        refuseIf(this.isAt(0, "number") && (last.operation === "number" || !this.isAt(1, "^", "!")));
        left = algebraic("*", [left, (last = this.power())]);
      } else return left;
    }
  }

  signed() {
    return this.take("-") ? algebraic("negative", [this.nested(() => this.signed())]) : this.power();
  }

  power() {
    let base = this.count();
    if (this.take("!")) base = algebraic("factorial", [base]);
    if (!this.take("^")) return base;
    const exponent = this.nested(() => this.signed());
    refuseIf(this.isAt(-1, "!") || (this.isAt(-1, "number", "symbol") && this.factorFollows() && !this.next.spaced));
    return algebraic("^", [base, exponent]);
  }

  count() {
    const isAttached = this.isAt(-1, "number", "symbol", "^");
    const left = this.primary();
    if (!this.isAt(0, "C", "P") || this.startsAPair(this.at + 1)) return left;
    const operation = OF_TWO[this.take("C", "P").kind];
    const right = this.primary();
    refuseIf(isAttached || this.factorFollows() || this.isAt(0, "^", "!"));
    return algebraic(operation, [left, right]);
  }

  primary() {
    const piece = this.take("number", "symbol", "function", "C", "P", ...Object.keys(CLOSED_BY));
    refuseIf(!piece);
    if (["number", "symbol"].includes(piece.kind)) return (this.simple = algebraic(piece.kind, [], piece.text));
    if (!CLOSED_BY[piece.kind]) return (this.simple = this.nested(() => this.call(piece.text)));
    const [inner, ...more] = this.bracketed(piece.kind);
    refuseIf(more.length || (piece.kind === "[" && inner.operation === "/"));
    return (this.simple = ENCLOSING[piece.kind] ? algebraic(ENCLOSING[piece.kind], [inner]) : inner);
  }

  bracketed(opening) {
    this.open.push(opening);
    const parts = [];
    do parts.push(this.nested(() => this.whole()));
    while (this.take(","));
    refuseIf(!this.take(CLOSED_BY[this.open.pop()]));
    return parts;
  }

  call(name) {
    const parts = name === "log_" ? [this.primary()] : [];
    const opening = this.take("(", "{");
    if (opening) {
      parts.push(...this.bracketed(opening.kind));
      if (opening.kind === "{" && OF_TWO[name] && this.take("{")) parts.push(...this.bracketed("{"));
    } else {
      refuseIf(!WITHOUT_BRACKETS.includes(name));
      parts.push(this.primary());
      refuseIf(this.factorFollows() || this.isAt(0, "^", "!"));
    }
    refuseIf(["min", "max"].includes(name) ? parts.length < 2 : parts.length !== (OF_TWO[name] || name === "log_" ? 2 : 1));
    if (["log2", "log10"].includes(name)) return algebraic("log_", [algebraic("number", [], name.slice(3)), ...parts]);
    return algebraic(OF_TWO[name] ?? name, parts);
  }
}
