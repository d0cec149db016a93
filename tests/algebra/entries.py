"""Formulas as students write them. Each key has its other keys, and then entries by verdict, with `;` between them."""

CASES = {
    "4 * M * N * 2**(M * N)": (
        {"symbols": ["M", "N"]},
        {
            "right": r"""MN·2^(MN+2); 4MN2^(MN); 4 × M × N × 2^(M×N); 4 x M x N x 2^(MxN); 4mn·2^{mn}; 4MN·2ᴹᴺ;
                MN·2ᴹᴺ⁺²; 4 M N (2^M)^N; $4MN \cdot 2^{MN}$; states = 4MN·2^(NM).; 2²MN2^(MN) = MN2^(MN+2);
                ４ＭＮ＊２＾（ＭＮ）; [2M][2N]pow(2, MN); 8MN∙2^(MN−1)""",
            "wrong": "MN·2^(MN); 4MN·2^(M+N); 4MN(MN)²; 4*M*N*2^M*N; 4MN·2^(MN) + 1; 48; none; (MN)!; M^N^M^N",
            "unread": """4MN·2^MN; 2^MN+2; 4MN 2(MN); 4MK; O(MN); 4MN·2^(MN; about 4MN; 4.2^(MN)·MN; MN = 4MN·2^(MN);
                9^9^9^9; (10^9)!; 2^(10^999); M/0; 4MN or 2MN; 4,000MN; M!!; 4Mm; M²^N; +; M < N""",
        },
    ),
    "choose(N, K)": (
        {"symbols": ["N", "K"], "where": "K <= N"},
        {
            "right": r"""C(N,K); N!/(K!(N-K)!); N choose K; (N choose N - K); \binom{N}{K}; NCK; P(N, K)/K!; nCr(n, k);
                \frac{N!}{K!\,(N-K)!}; factorial(N)/factorial(K)/factorial(N - K); comb(max(N, K), K)""",
            "wrong": "N!/K!; C(K, N); N^K; NPK; N!/K!*(N-K)!",
            "unread": "N!/K!(N-K)!; 2 * N choose K; 2NCK; C(N); (N K, 2); (N-K-9^9)!",
        },
    ),
    "b**(d / 2)": (
        {"symbols": ["b", "d"]},
        {
            "right": "√(b^d); (√b)^d; sqrt(b)**d; b^(0.5d); b^(½d); exp(d ln(b)/2); 2^(d·log₂(b)/2); b^(d/4)·b^(d/4)",
            "wrong": "b^d/2; b^⌊d/2⌋; b^ceil(d/2); b^(d/2) + 1e-9; √(b^d + 1)",
            "unread": "√b^d; √bd; b^(1/2d); b^[d/2]; b^(1½d)",
        },
    ),
    "n * floor(log2(n))": (
        {"symbols": ["n"]},
        {
            "right": r"n⌊log_2 n⌋; n\lfloor\log_{2}(n)\rfloor; n·floor(ln(n)/ln(2)); n(ceil(log2(n + 1)) - 1)",
            "wrong": "n log2(n); n⌈log₂n⌉; n floor(ln n); nlogn; min(n⌊log2(n)⌋, 10^5)",
            "unread": "n⌊log n⌋; n⌊lg(n)⌋; n⌊log 2n⌋; n⌊log(n, 2)⌋",
        },
    ),
    "S**2 * A + n_1 % 2": (
        {"symbols": ["S", "A", "n_1"]},
        {"right": "|S|²|A| + (n₁ mod 2); |S||S||A| + n1 - 2(n_1//2)", "wrong": "S^2 A", "unread": "S^2A; S2A; 5% S"},
    ),
    "2 * x * max(p, 1 - p)": (
        {"symbols": ["x", "p"], "real": ["p"], "where": "0 < p < 1"},
        {"right": "x(1 + |2p - 1|); 2x - 2x min(p, 1 - p)", "wrong": "2xp; 2x(1 - p)", "unread": "2 x p; px2^1"},
    ),
    "3**9": (
        {},
        {
            "right": "19683; 19,683; 3^9; 3⁹; 27³; 3^9 = 19683; 19683 = 3^9; 1.97e4; 3!·3^8/2; 19683 states; √(9^9)",
            "wrong": "9^3; 9!; 3·9; 19683 + 1; 2^1000; 9C3",
            "unread": "3^9^9^9; 1000000!; 3^n; 3 9; 9^3 = 3^9; log(8); 3.3^8; C(10^99, 10^50)",
        },
    ),
    "ln(4) / ln(8)": ({}, {"right": "2/3; 0.667; 1 - 1/3; 2/log2(8); 1 - 0.333", "wrong": "0.6; 1 - 333/1000"}),
}


def entries_for(key):
    return [(" ".join(text.split()), verdict) for verdict, texts in CASES[key][1].items() for text in texts.split(";")]
