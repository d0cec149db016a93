# A confusion table, and the measures that follow from it.
title: Which bird is singing?

statement: |
  An app names a bird from its song. It was tried on fifty recordings of known birds.

problem:
  kind: confusion
  counts:                       # by true bird, and then by the app's answer
    robin: {robin: 16, wren: 3, dunnock: 1}
    wren: {robin: 2, wren: 15, dunnock: 1}
    dunnock: {robin: 2, wren: 7, dunnock: 3}

questions:
  a:
    ask: metrics
    points: 8
    expect: {accuracy: 17/25, precision: {wren: 3/5}, recall: {dunnock: 1/4}}
