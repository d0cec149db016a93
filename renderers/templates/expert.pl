% To consult the expert system, run:  swipl -g main FILE
:- encoding(utf8).
:- dynamic attribute/3, test/3.

% ---- The rules

%% HERE

% ---- What to ask, and when
% attribute(Name, Kind, Description): Kind is category or number(Least, Most).
% test(Id, Attribute, Branches): a branch(Comparison, Value, Text, Next) leads to another test, or to a leaf.

%% HERE

% ---- The dialogue

main :-
    consultation,
    halt.

consultation :-
    set_stream(user_input, encoding(utf8)),
    set_stream(user_output, encoding(utf8)),
    prompt(_, ''),
    format("Answer each question and press Enter, or type quit.~n"),
    catch(recommend, quit, format("~nNo recommendation was reached.~n")),
    format("Goodbye.~n").

recommend :-
    attributes(Names),
    pairs_keys_values(Answers, Names, Values),
    first(Test),
    interview(Test, Answers),
    append(Values, [Class], Arguments),
    Goal =.. [classify|Arguments],
    once(Goal),
    target(Target),
    format("~nRecommendation: ~w = ~w~n", [Target, Class]).

% Follows the tree, and asks for a value only when a test first needs it.
interview(leaf, _) :- !.
interview(Test, Answers) :-
    test(Test, Name, Branches),
    memberchk(Name-Value, Answers),
    (   var(Value) -> ask(Name, Branches, Value) ; true ),
    (   member(branch(Comparison, Limit, _, Next), Branches), holds(Comparison, Value, Limit)
    ->  interview(Next, Answers)
    ;   format("The tree has no branch for ~w = ~w here.~n", [Name, Value]), throw(quit)
    ).

% A missing number is neither above nor below a threshold.
holds(Comparison, Value, Limit) :-
    (   number(Limit) -> number(Value) ; true ),
    call(Comparison, Value, Limit).

ask(Name, Branches, Value) :-
    attribute(Name, Kind, Description),
    format("~n~w (~w)~n", [Name, Description]),
    forall(nth1(N, Branches, branch(_, _, Option, _)),
           (   numbered(Kind, Branches) -> format("  ~d. ~w~n", [N, Option]) ; format("  - ~w~n", [Option]) )),
    repeat,
    format("~w? ", [Name]),
    flush_output,
    read_line_to_string(user_input, Line),
    (   Line == end_of_file -> throw(quit) ; split_string(Line, "", " \t\r", [Text]), atom_string(Typed, Text) ),
    (   understood(Kind, Branches, Typed, Value) -> !
    ;   downcase_atom(Typed, quit) -> throw(quit)
    ;   Kind == category -> format("Please choose one of the options.~n"), fail
    ;   format("Please type a number in the range, such as 12 or 0.5.~n"), fail
    ).

% Options can be chosen by their number, unless they are numbers themselves.
numbered(category, Branches) :-
    \+ ( member(branch(_, Value, _, _), Branches), atom_number(Value, _) ).

understood(category, Branches, Typed, Typed) :-
    memberchk(branch(_, Typed, _, _), Branches).
understood(category, Branches, Typed, Value) :-
    loosely(Typed, Loose),
    member(branch(_, Value, _, _), Branches),
    loosely(Value, Loose).
understood(category, Branches, Typed, Value) :-
    numbered(category, Branches),
    nth1(N, Branches, branch(_, Value, _, _)),
    atom_number(Typed, N).
understood(number(Least, Most), _, Typed, Value) :-
    atom_codes(Typed, Codes),
    catch(phrase(numeral(Value), Codes), error(_, _), fail),
    (   Least == none -> true ; Value >= Least ),
    (   Most == none -> true ; Value =< Most ).
understood(number(_, _), Branches, Typed, missing) :-
    loosely(Typed, missing),
    memberchk(branch(==, missing, _, _), Branches).
understood(number(_, _), [branch(_, Limit, _, _)|_], Typed, Value) :-
    number(Limit), Limit > 0, Limit < 1,
    loosely(Typed, Word),
    memberchk(Word-Value, [false-0, true-1]).

% A text without its letter case, and with one space between words.
loosely(Text, Loose) :-
    normalize_space(atom(Spaced), Text),
    downcase_atom(Spaced, Loose).

% A number as people type it: 12, -0.5, .5, 5., 1e3 or 1/3.
numeral(Value) --> "-", !, unsigned(Size), { Value is -Size }.
numeral(Value) --> ( "+" -> [] ; [] ), unsigned(Value).

unsigned(Value) -->
    digits([T|Ts]), "/", digits([B|Bs]),
    { number_codes(Top, [T|Ts]), number_codes(Bottom, [B|Bs]), Value is Top rdiv Bottom }.
unsigned(Value) -->
    digits([D|Ds]),
    { number_codes(Value, [D|Ds]) }.
unsigned(Value) -->
    digits(Whole), ( "." -> digits(Part) ; { Part = [] } ), exponent(Exponent),
    { Whole-Part \== []-[], append([`0`, Whole, `.`, Part, `0`, Exponent], Codes), number_codes(Value, Codes) }.

exponent([0'e|Codes]) -->
    ( "e" ; "E" ), !,
    ( "-" -> { Codes = [0'-, D|Ds] } ; ( "+" -> [] ; [] ), { Codes = [D|Ds] } ),
    digits([D|Ds]).
exponent([]) --> [].

digits([D|Ds]) --> [D], { between(0'0, 0'9, D) }, !, digits(Ds).
digits([]) --> [].
