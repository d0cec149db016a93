# From a CSV file to a tree, a test on rows that it has not seen, and an expert system in Prolog.
title: Which seedlings can go outside?

statement: |
  A nursery planted out sixty trays of seedlings, and noted for each whether it thrived. The figures are made up.

problem:
  kind: data
  csv: seedlings.csv
  target: Outcome
  ignore: Tray
  depth: 2
  attributes:                   # optional; the dialogue shows these and holds typed values to them
    Height: {about: of the tallest seedling, unit: cm, min: 0}
    Night: {about: the coldest night of the first week, unit: °C}
    Hardened: {about: whether the tray first stood in a cold frame}

questions:
  a:
    ask: learn_tree
    points: 9
  b:
    ask: classify
    csv: seedlings-new.csv
    metrics: true               # also asks for the accuracy, precision, recall and F1
    points: 7
  c:
    ask: rules
    points: 4
