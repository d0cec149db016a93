# A spec has a title, one problem and some questions. Change any number and run it again.
title: Pacman and the pellets

# The story, in Markdown. The rules and costs are printed from the keys below, with or without it.
statement: |
  Pacman, the agent at **P**, is hungry, and wants a cheap meal before he leaves by the exit **E**.

notes:                                    # for the teacher: only the full key prints them
  - The handout's figure was lost, so this layout of its 3 red and 6 green pellets is assumed.
assumptions:
  - Pacman cannot stay where he is.

problem:
  kind: grid
  # P is the start, E the exit, # a wall and . an empty cell. Other symbols are defined below.
  map: |
    P . g . g
    r # . . r
    . g . # g
    g r . g E
  step_cost: 2
  pellets:
    r: {name: red, cost: 5, need: 1}      # `need: all` would make him clear the board
    g: {name: green, cost: 3, need: 1}
  heuristic: 2 * manhattan(agent, exit)

questions:
  a:                                      # the label, printed as it stands
    ask: search_tree
    depth: 3
    points: 6
    prompt: Draw the search tree, and give the path cost of every node.
  b:
    ask: heuristic_check
    depth: 3                              # h for every state of the tree in (a)
    states: 3                             # both tests in full for three states
    points: 8
    prompt: |
      Let *h* be twice the Manhattan distance to the exit. Is it admissible? Is it consistent?
    note: |
      This is no accident. A move changes the Manhattan distance by 1, so *h* falls by at most 2, and no move
      costs less than 2. That makes *h* consistent on any board; since it is 0 at the goal, it is also admissible.
  c:
    ask: search
    algorithm: astar
    steps: 4                              # the steps to show; the search still runs to its end
    points: 6
    marks: {trace: 1}                     # what the sheet asks for; the default adds the path and its cost
    prompt: Trace the start of Pacman's search.
    expect: {found: true}                 # `workings check` holds the answer to this
