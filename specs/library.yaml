# From English to logic, where any equivalent sentence is right; and a search for a model, where any model is.
title: In the library
problem:
  kind: logic
  vocabulary:
    Student(x): x is a student
    Book(x): x is a book
    Read(x, y): x has read y
    Author(x): the author of x
    Ada: the librarian

questions:
  a:
    ask: translate
    prompt: No student has read every book.
    sentence: not exists x. Student(x) and forall y. Book(y) -> Read(x, y)
    note: The part after the first "not" says that some student has read every book.
    points: 2
  b:
    ask: translate
    prompt: Ada has read only books whose author is a student.
    sentence: forall x. Read(Ada, x) -> Book(x) and Student(Author(x))
    also: ["forall x. Read(Ada, x) and Book(x) -> Student(Author(x))"]
    note: The word "only" sets the direction. What Ada has read goes before the arrow, and what must hold of it after.
    points: 2
  c:
    ask: satisfy
    prompt: Mon means that the library opens late on Monday, and so on. Can it keep all these rules?
    with:
      vocabulary: null
      knowledge:
        - Mon or Tue
        - Mon -> Wed and Thu
        - not (Wed and Thu)
        - Tue -> Wed or Thu
    points: 3
    expect: {satisfiable: true}
