# In every variant a shortest plan has seven or eight actions, and the three heuristics all differ.
title: Two parcels
variants:
  draw:
    van: [Quay, Mill, Farm]
    box: {shuffle: [Quay, Mill, Farm], take: 2}
    keg: {shuffle: [Quay, Mill, Farm], take: 2}
  require:
    - 7 <= answer("a", "length") <= 8
    - answer("b", "h_max") < answer("b", "h_ff") < answer("b", "h_add")
statement: >
  A van carries parcels along a road from the quay, past the mill, to the farm.
problem:
  kind: planning
  objects: {parcel: [Box, Keg], place: [Quay, Mill, Farm]}
  start:
    - Van(<<van>>)
    - At(Box, <<box[0]>>)
    - At(Keg, <<keg[0]>>)
    - Road(Quay, Mill)
    - Road(Mill, Quay)
    - Road(Mill, Farm)
    - Road(Farm, Mill)
  goal:
    - At(Box, <<box[1]>>)
    - At(Keg, <<keg[1]>>)
  actions:
    "Drive(x: place, y: place)": {needs: [Van(x), Road(x, y)], adds: [Van(y)], deletes: [Van(x)]}
    "Load(p: parcel, x: place)": {needs: [Van(x), At(p, x)], adds: [Aboard(p)], deletes: [At(p, x)]}
    "Unload(p: parcel, x: place)": {needs: [Van(x), Aboard(p)], adds: [At(p, x)], deletes: [Aboard(p)]}
questions:
  a: {ask: plan, points: 4}
  b: {ask: relaxed, points: 8}
