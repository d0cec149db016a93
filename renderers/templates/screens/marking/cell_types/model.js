const ASSIGNED = /(?<![^ \n,;({[])([^ \n,;=:(){}[\]]+(?:\((?:[^()]|\([^()]*\))*\))?) ?[=:] ?([^ \n,;)}\]]+)/g;
const SIGN_FOR = new Map([...["true", "yes", ..."ty1⊤✓✔"].map(word => [word, ""]), ...["false", "no", ..."fn0⊥✗✘"].map(word => [word, "¬"])]);

CELL_TYPES.model = class extends NameList {
  read(entry) {
    const literal = (_, name, truth) => {
      refuseIf(!SIGN_FOR.has(truth.toLowerCase()));
      return SIGN_FOR.get(truth.toLowerCase()) + name;
    };
    const literals = super.read({ ...entry, text: entry.text.replace(ASSIGNED, literal).replace(/ ?[∧&] ?/g, ", "), items: null });
    refuseIf(!literals.every(each => entry.names.exact.has(each)));
    return literals;
  }

  equals(value, right) { return value.every(each => right.includes(each)) && right.every(each => value.includes(each)); }
};
