CELL_TYPES.route = NameList;
