// The page has no prover. It leaves a sentence unchecked, as it does prose, and shows the cell's `modelAnswer`.
CELL_TYPES.sentence = class extends BaseType {
  isProse = true;
};
