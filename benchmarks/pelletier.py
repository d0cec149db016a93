"""Problems 1 to 46 of F. J. Pelletier, "Seventy-five problems for testing automatic theorem provers" (Journal of
Automated Reasoning 2, 1986), in the notation of a spec. Each is its premises and then its conclusion. Published
versions differ in small ways; these have the amendments that Isabelle's `FOL/ex/Classical.thy` has. The non-theorems
are common fallacies, and theorems that have lost a premise.
"""

THEOREMS = {
    1: ["(p -> q) <-> (~q -> ~p)"],
    2: ["~~p <-> p"],
    3: ["~(p -> q) -> (q -> p)"],
    4: ["(~p -> q) <-> (~q -> p)"],
    5: ["((p | q) -> (p | r)) -> (p | (q -> r))"],
    6: ["p | ~p"],
    7: ["p | ~~~p"],
    8: ["((p -> q) -> p) -> p"],
    9: ["(p | q) & (~p | q) & (p | ~q) -> ~(~p | ~q)"],
    10: ["q -> r", "r -> p & q", "p -> q | r", "p <-> q"],
    11: ["p <-> p"],
    12: ["((p <-> q) <-> r) <-> (p <-> (q <-> r))"],
    13: ["p | (q & r) <-> (p | q) & (p | r)"],
    14: ["(p <-> q) <-> (q | ~p) & (~q | p)"],
    15: ["(p -> q) <-> ~p | q"],
    16: ["(p -> q) | (q -> p)"],
    17: ["(p & (q -> r) -> s) <-> (~p | q | s) & (~p | ~r | s)"],
    18: ["∃y. ∀x. F(y) -> F(x)"],
    19: ["∃x. ∀y, z. (P(y) -> Q(z)) -> (P(x) -> Q(x))"],
    20: ["(∀x, y. ∃z. ∀w. P(x) & Q(y) -> R(z) & S(w)) -> ((∃x, y. P(x) & Q(y)) -> ∃z. R(z))"],
    21: ["∃x. p -> F(x)", "∃x. F(x) -> p", "∃x. p <-> F(x)"],
    22: ["(∀x. p <-> F(x)) -> (p <-> ∀x. F(x))"],
    23: ["(∀x. p | F(x)) <-> p | ∀x. F(x)"],
    24: [
        "~∃x. S(x) & Q(x)",
        "∀x. P(x) -> Q(x) | R(x)",
        "~(∃x. P(x)) -> ∃x. Q(x)",
        "∀x. Q(x) | R(x) -> S(x)",
        "∃x. P(x) & R(x)",
    ],
    25: [
        "∃x. P(x)",
        "∀x. F(x) -> ~(G(x) & R(x))",
        "∀x. P(x) -> G(x) & F(x)",
        "(∀x. P(x) -> Q(x)) | ∃x. P(x) & R(x)",
        "∃x. Q(x) & P(x)",
    ],
    26: ["(∃x. P(x)) <-> ∃x. Q(x)", "∀x, y. P(x) & Q(y) -> (R(x) <-> S(y))", "(∀x. P(x) -> R(x)) <-> ∀x. Q(x) -> S(x)"],
    27: [
        "∃x. F(x) & ~G(x)",
        "∀x. F(x) -> H(x)",
        "∀x. J(x) & I(x) -> F(x)",
        "(∃x. H(x) & ~G(x)) -> ∀x. I(x) -> ~H(x)",
        "∀x. J(x) -> ~I(x)",
    ],
    28: [
        "∀x. P(x) -> ∀x. Q(x)",
        "(∀x. Q(x) | R(x)) -> ∃x. Q(x) & S(x)",
        "(∃x. S(x)) -> ∀x. F(x) -> G(x)",
        "∀x. P(x) & F(x) -> G(x)",
    ],
    29: ["(∃x. F(x)) & ∃x. G(x)", "(∀x. F(x) -> H(x)) & (∀x. G(x) -> J(x)) <-> ∀x, y. F(x) & G(y) -> H(x) & J(y)"],
    30: ["∀x. F(x) | G(x) -> ~H(x)", "∀x. (G(x) -> ~I(x)) -> F(x) & H(x)", "∀x. I(x)"],
    31: ["~∃x. F(x) & (G(x) | H(x))", "∃x. I(x) & F(x)", "∀x. ~H(x) -> J(x)", "∃x. I(x) & J(x)"],
    32: ["∀x. F(x) & (G(x) | H(x)) -> I(x)", "∀x. I(x) & H(x) -> J(x)", "∀x. K(x) -> H(x)", "∀x. F(x) & K(x) -> J(x)"],
    33: ["(∀x. P(a) & (P(x) -> P(b)) -> P(c)) <-> ∀x. (~P(a) | P(x) | P(c)) & (~P(a) | ~P(b) | P(c))"],
    34: [
        "((∃x. ∀y. P(x) <-> P(y)) <-> ((∃x. Q(x)) <-> ∀y. P(y)))"
        " <-> ((∃x. ∀y. Q(x) <-> Q(y)) <-> ((∃x. P(x)) <-> ∀y. Q(y)))"
    ],
    35: ["∃x, y. P(x, y) -> ∀x, y. P(x, y)"],
    36: [
        "∀x. ∃y. F(x, y)",
        "∀x. ∃y. G(x, y)",
        "∀x, y. F(x, y) | G(x, y) -> ∀z. F(y, z) | G(y, z) -> H(x, z)",
        "∀x. ∃y. H(x, y)",
    ],
    37: [
        "∀z. ∃w. ∀x. ∃y. (P(x, z) -> P(y, w)) & P(y, z) & (P(y, w) -> ∃u. Q(u, w))",
        "∀x, z. ~P(x, z) -> ∃y. Q(y, z)",
        "(∃x, y. Q(x, y)) -> ∀x. R(x, x)",
        "∀x. ∃y. R(x, y)",
    ],
    38: [
        "(∀x. P(a) & (P(x) -> ∃y. P(y) & R(x, y)) -> ∃z, w. P(z) & R(x, w) & R(w, z))"
        " <-> ∀x. (~P(a) | P(x) | ∃z, w. P(z) & R(x, w) & R(w, z))"
        " & (~P(a) | ~(∃y. P(y) & R(x, y)) | ∃z, w. P(z) & R(x, w) & R(w, z))"
    ],
    39: ["~∃x. ∀y. F(y, x) <-> ~F(y, y)"],
    40: ["(∃y. ∀x. F(x, y) <-> F(x, x)) -> ~∀x. ∃y. ∀z. F(z, y) <-> ~F(z, x)"],
    41: ["∀z. ∃y. ∀x. F(x, y) <-> F(x, z) & ~F(x, x)", "~∃z. ∀x. F(x, z)"],
    42: ["~∃y. ∀x. F(x, y) <-> ~∃z. F(x, z) & F(z, x)"],
    43: ["∀x, y. Q(x, y) <-> ∀z. F(z, x) <-> F(z, y)", "∀x, y. Q(x, y) <-> Q(y, x)"],
    44: [
        "∀x. F(x) -> (∃y. G(y) & H(x, y)) & ∃y. G(y) & ~H(x, y)",
        "∃x. J(x) & ∀y. G(y) -> H(x, y)",
        "∃x. J(x) & ~F(x)",
    ],
    45: [
        "∀x. F(x) & (∀y. G(y) & H(x, y) -> J(x, y)) -> ∀y. G(y) & H(x, y) -> K(y)",
        "~∃y. L(y) & K(y)",
        "∃x. F(x) & (∀y. H(x, y) -> L(y)) & ∀y. G(y) & H(x, y) -> J(x, y)",
        "∃x. F(x) & ~∃y. G(y) & H(x, y)",
    ],
    46: [
        "∀x. F(x) & (∀y. F(y) & H(y, x) -> G(y)) -> G(x)",
        "(∃x. F(x) & ~G(x)) -> ∃x. F(x) & ~G(x) & ∀y. F(y) & ~G(y) -> J(x, y)",
        "∀x, y. F(x) & F(y) & H(x, y) -> ~J(y, x)",
        "∀x. F(x) -> G(x)",
    ],
}

NON_THEOREMS = {
    "the converse": ["(p -> q) -> (q -> p)"],
    "denying the antecedent": ["p -> q", "~p", "~q"],
    "two pairs of literals at once": ["p | q", "~p | ~q", "r"],
    "some, so all": ["∃x. P(x)", "∀x. P(x)"],
    "two witnesses taken for one": ["∃x. P(x)", "∃x. Q(x)", "∃x. P(x) & Q(x)"],
    "all over or": ["∀x. P(x) | Q(x)", "(∀x. P(x)) | ∀x. Q(x)"],
    "quantifiers swapped": ["∀x. ∃y. F(x, y)", "∃y. ∀x. F(x, y)"],
    "no occurs check": ["∀x. F(x, f(x))", "∃x. F(x, x)"],
    "symmetric and transitive, so reflexive": [
        "∀x, y. F(x, y) -> F(y, x)",
        "∀x, y, z. F(x, y) & F(y, z) -> F(x, z)",
        "∀x. F(x, x)",
    ],
    "induction": ["P(a)", "∀x. P(x) -> P(f(x))", "∀x. P(x)"],
    "an order with no end": ["∀x. ∃y. F(x, y)", "∀x, y, z. F(x, y) & F(y, z) -> F(x, z)", "∃x. F(x, x)"],
    **{f"{number} without its first premise": THEOREMS[number][1:] for number in (24, 26, 27, 29, 31, 41, 45, 46)},
}
