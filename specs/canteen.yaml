# A joint table.
title: Lunch in the canteen
statement: An order in a canteen has a main course, a drink and perhaps a cake.
problem:
  kind: joint
  variables: [Main, Drink, Cake]
  rows:
    - [soup, tea, true, 3/20]
    - [soup, tea, false, 3/20]
    - [soup, water, true, 1/20]
    - [soup, water, false, 1/20]
    - [pasta, tea, true, 1/20]
    - [pasta, tea, false, 3/20]
    - [pasta, water, true, 2/20]
    - [pasta, water, false, 6/20]
questions:
  a: {ask: probability, of: ["Main = soup or Cake", "Cake | Drink = tea"], points: 4}
  b: {ask: posterior, of: Main, given: {Cake: true}, points: 3}
  c: {ask: independence, of: ["Drink, Cake", "Drink, Cake | Main"], points: 4}
