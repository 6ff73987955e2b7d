"""Problems of permutations and of bits."""

import math

from problem import Problem, problem

# Permutations. Their optima are the best values known, for instances 1 to 15, and are not proven.

BEST_KNOWN = {
    "tour-30": [
        4480,
        4922,
        4844,
        4293,
        3766,
        4825,
        4612,
        4196,
        4642,
        4508,
        4544,
        4479,
        4819,
        4182,
        4144,
    ],
    "qap-15": [
        13256,
        15278,
        12126,
        12744,
        8945,
        12400,
        14827,
        12853,
        10579,
        12646,
        13590,
        12889,
        10565,
        15934,
        13588,
    ],
    "flowshop-20": [
        1529,
        1578,
        1501,
        1553,
        1494,
        1466,
        1593,
        1642,
        1575,
        1577,
        1587,
        1570,
        1612,
        1561,
        1544,
    ],
}


@problem("tour-30", "orders", 10000)
def tour(r):
    cities = [(r.between(0, 1000), r.between(0, 1000)) for _ in range(30)]
    d = [[round(math.dist(a, b)) for b in cities] for a in cities]
    return Problem(
        lambda p: sum([d[p[i - 1]][p[i]] for i in range(30)]),
        BEST_KNOWN["tour-30"],
        items=30,
        relative=True,
    )


@problem("qap-15", "orders", 10000)
def qap(r):
    sites = [(r.below(100), r.below(100)) for _ in range(15)]
    d = [[abs(a[0] - b[0]) + abs(a[1] - b[1]) for b in sites] for a in sites]
    flows = [(i, j, 1 + r.below(10)) for i in range(15) for j in range(i) if r.unit() < 0.5]
    return Problem(
        lambda p: sum([w * d[p[i]][p[j]] for i, j, w in flows]),
        BEST_KNOWN["qap-15"],
        items=15,
        relative=True,
    )


@problem("flowshop-20", "orders", 10000)
def flowshop(r):
    times = [[1 + r.below(99) for _ in range(10)] for _ in range(20)]

    def f(p):
        free = [0] * 10
        for job in p:
            t = 0
            for m, span in enumerate(times[job]):
                free[m] = t = (t if t > free[m] else free[m]) + span
        return t

    return Problem(f, BEST_KNOWN["flowshop-20"], items=20, relative=True)


# Bits: the loci are shuffled and a random mask is applied.


def scrambled(r, n, g, optimum, best):
    order, mask = r.order(n), [r.below(2) for _ in range(n)]
    at = [0] * n
    for i, k in enumerate(order):
        at[k] = best[i] ^ mask[k]
    return Problem(lambda x: g([x[k] ^ mask[k] for k in order]), optimum, bits=n, at=at)


@problem("traps-50", "bits", 20000)
def traps(r):
    return scrambled(
        r,
        50,
        lambda b: sum([(1, 2, 3, 4, 5, 0)[sum(b[i : i + 5])] for i in range(0, 50, 5)]),
        0,
        [1] * 50,
    )


@problem("nk-60", "bits", 10000)
def nk(r):
    """K = 4 on a chain, so dynamic programming gives the exact optimum."""
    tables = [[r.unit() for _ in range(32)] for _ in range(56)]

    def g(b):
        window, total = b[0] << 3 | b[1] << 2 | b[2] << 1 | b[3], 0.0
        for table, bit in zip(tables, b[4:]):
            window = (window << 1 | bit) & 31
            total += table[window]
        return total

    paths = [(0.0, [s >> 3, s >> 2 & 1, s >> 1 & 1, s & 1]) for s in range(16)]
    for table in tables:
        paths = [
            min((paths[w >> 1][0] + table[w], paths[w >> 1][1] + [w & 1]) for w in (s, s | 16))
            for s in range(16)
        ]
    return scrambled(r, 60, g, *min(paths))


@problem("ising-100", "bits", 10000)
def ising(r):
    return scrambled(r, 100, lambda b: sum([b[i - 1] ^ b[i] for i in range(100)]), 0, [1] * 100)
