CELL_TYPES.text = class extends BaseType {
  isProse = true;
};
