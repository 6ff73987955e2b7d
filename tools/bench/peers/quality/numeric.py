"""Problems of reals, integers and choices. Each is built from `r`, its instance's random numbers."""

import math

from chance import dot
from problem import Problem, choice, integer, problem, real


def turn(matrix, x, centre):
    d = [a - b for a, b in zip(x, centre)]
    return [dot(row, d) for row in matrix]


# Continuous: [-5, 5]^d, the optimum anywhere in [-4, 4]^d, rotated.


def rotated(r, d, g, **more):
    centre, matrix = [r.between(-4, 4) for _ in range(d)], r.rotation(d)
    return Problem(lambda x: g(turn(matrix, x, centre)), 0.0, [real(-5, 5)] * d, at=centre, **more)


def wobble(t):
    """Monotone and asymmetric at every scale, so that a bowl is not exactly quadratic."""
    if t == 0:
        return 0.0
    h = math.log(abs(t))
    a, b = (9, 7) if t > 0 else (5, 3)
    return t * math.exp(0.05 * (math.sin(a * h) + math.sin(b * h)))


@problem("sphere-20", "reals", 1000)
def sphere(r):
    return rotated(r, 20, lambda z: dot(z, z))


@problem("ellipsoid-10", "reals", 3000)
def ellipsoid(r):
    return rotated(
        r, 10, lambda z: sum(10 ** (6 * i / 9) * wobble(t) ** 2 for i, t in enumerate(z))
    )


@problem("rosenbrock-8", "reals", 3000)
def rosenbrock(r):
    return rotated(
        r, 8, lambda z: sum(100 * ((a + 1) ** 2 - b - 1) ** 2 + a * a for a, b in zip(z, z[1:]))
    )


@problem("rastrigin-5", "reals", 3000)
def rastrigin(r):
    return rotated(r, 5, lambda z: sum(t * t + 10 - 10 * math.cos(2 * math.pi * t) for t in z))


@problem("ridge-10", "reals", 3000)
def ridge(r):
    return rotated(r, 10, lambda z: z[0] ** 2 + 100 * math.sqrt(dot(z[1:], z[1:])))


@problem("noisy-sphere-10", "reals", 2000)
def noisy_sphere(r):
    return rotated(r, 10, lambda z: dot(z, z), noise=1.0)


# Expensive. A classic's variables are shuffled and reflected, and each bound moves towards
# the optimum by up to `shrink` of its distance (or away, if negative), so the optimum stays.


def disguised(r, space, at, f, optimum, shrink, **more):
    order, box, flips = r.order(len(space)), [], []
    for k in order:
        s = space[k]
        lo = s["min"] + (at[k] - s["min"]) * shrink * r.unit()
        hi = s["max"] - (s["max"] - at[k]) * shrink * r.unit()
        box.append(
            integer(math.floor(lo), math.ceil(hi)) if s["type"] == "integer" else real(lo, hi)
        )
        flips.append(r.below(2))

    def mirror(i, t):
        return box[i]["min"] + box[i]["max"] - t if flips[i] else t

    def g(x):
        y = [0] * len(x)
        for i, k in enumerate(order):
            y[k] = mirror(i, x[i])
        return f(y)

    return Problem(g, optimum, box, at=[mirror(i, at[k]) for i, k in enumerate(order)], **more)


@problem("branin", "expensive", 60)
def branin(r):
    def f(x):
        a, b = x
        return (
            (b - 5.1 * a * a / (4 * math.pi**2) + 5 * a / math.pi - 6) ** 2
            + 10 * (1 - 1 / (8 * math.pi)) * math.cos(a)
            + 10
        )

    return disguised(r, [real(-5, 10), real(0, 15)], [math.pi, 2.275], f, 5 / (4 * math.pi), -0.25)


@problem("hartmann-6", "expensive", 100)
def hartmann(r):
    depth = [1, 1.2, 3, 3.2]
    width = [
        [10, 3, 17, 3.5, 1.7, 8],
        [0.05, 10, 17, 0.1, 8, 14],
        [3, 3.5, 1.7, 10, 17, 8],
        [17, 8, 0.05, 10, 0.1, 14],
    ]
    where = [
        [1312, 1696, 5569, 124, 8283, 5886],
        [2329, 4135, 8307, 3736, 1004, 9991],
        [2348, 1451, 3522, 2883, 3047, 6650],
        [4047, 8828, 8732, 5743, 1091, 381],
    ]

    def f(x):
        return -sum(
            c * math.exp(-sum(a * (t - p / 1e4) ** 2 for a, t, p in zip(aa, x, pp)))
            for c, aa, pp in zip(depth, width, where)
        )

    at = [0.20168952, 0.15001069, 0.47687398, 0.27533243, 0.31165162, 0.65730054]
    return disguised(r, [real(0, 1)] * 6, at, f, -3.322368011415515, -0.25)


@problem("tuning-8", "expensive", 100)
def tuning(r):
    """Like a validation loss: a rate whose best value depends on the solver and the depth, a
    cliff and a plateau above it, weaker variables, one that does nothing, and fine roughness."""
    rate, decay, drop = r.between(-4, -1.5), r.between(-6, -2), r.between(0.1, 0.5)
    depth, width = 2 + r.below(9), 48 + r.below(300)
    solver, unit = r.order(4), r.order(3)
    moves = [0] + [r.between(-1, 1) for _ in range(3)]

    def f(x):
        s, deeper = solver[x[6]], math.log2(x[3] / depth)
        a = math.log10(x[0]) - rate - moves[s] + 0.25 * deeper
        b, c, w = math.log10(x[1]) - decay + 0.5 * a, x[2] - drop, math.log2(x[4] / width)
        loss = (
            (0.5 if a > 0 else 0.08) * a * a
            + (0.03 if b > 0 else 0.006) * b * b
            + 0.6 * (c - 0.04 * w) ** 2
            + 0.04 * deeper**2
            + 0.015 * w * w
            + (0, 0.02, 0.05, 0.1)[s]
            + (0, 0.015, 0.06)[unit[x[7]]]
            + 0.002 * math.sin(37 * a + 53 * b + 91 * c) ** 2
        )
        return 0.1 + (0.9 if a > 1.3 else 0.9 * math.tanh(loss / 0.9))

    space = [
        real(1e-6, 1, True),
        real(1e-8, 1, True),
        real(0, 0.8),
        integer(1, 12),
        integer(16, 512),
        real(0, 1),
        choice(4),
        choice(3),
    ]
    return Problem(
        f,
        0.1,
        space,
        at=[10**rate, 10**decay, drop, depth, width, 0.3, solver.index(0), unit.index(0)],
    )


# Mixed


@problem("mixint-10", "mixed", 1000)
def mixint(r):
    tops = [3, 7, 12, 20, 100]
    at = [1 + r.below(t - 1) for t in tops] + [r.between(-4, 4) for _ in range(5)]
    matrix = [
        [a * s for a, s in zip(row, [10 / t for t in tops] + [1] * 5)] for row in r.rotation(10)
    ]
    return Problem(
        lambda x: sum(100 ** (i / 9) * wobble(t) ** 2 for i, t in enumerate(turn(matrix, x, at))),
        0.0,
        [integer(0, t) for t in tops] + [real(-5, 5)] * 5,
        at=at,
    )


@problem("integer-15", "mixed", 1000)
def integers(r):
    at, matrix = [2 + r.below(17) for _ in range(15)], r.rotation(15)
    return Problem(
        lambda x: sum(10 ** (i / 14) * abs(t) for i, t in enumerate(turn(matrix, x, at))),
        0.0,
        [integer(0, 20)] * 15,
        at=at,
    )


@problem("choices-12", "mixed", 1000)
def choices(r):
    """Six choices of five. Each costs something, alone and with the next, and moves the bowl."""
    best = [r.below(5) for _ in range(6)]
    alone = [[0 if v == b else r.between(0.3, 2) for v in range(5)] for b in best]
    pair = [
        [[0 if (v, w) == (best[k], best[k + 1]) else r.unit() for w in range(5)] for v in range(5)]
        for k in range(5)
    ]
    moves = [[0 if v == b else r.between(-1, 1) for v in range(5)] for b in best]
    at, matrix = (
        [r.between(-3.5, 3.5) for _ in range(4)] + [r.below(13) - 6 for _ in range(2)],
        r.rotation(6),
    )

    def f(x):
        c = x[6:]
        z = turn(matrix, x[:6], [a + moves[k][c[k]] for k, a in enumerate(at)])
        return (
            sum(0.3 * 10 ** (i / 5) * wobble(t) ** 2 for i, t in enumerate(z))
            + sum(alone[k][c[k]] for k in range(6))
            + sum(pair[k][c[k]][c[k + 1]] for k in range(5))
        )

    return Problem(f, 0.0, [real(-5, 5)] * 4 + [integer(-8, 8)] * 2 + [choice(5)] * 6, at=at + best)


# Constrained


@problem("vessel", "constrained", 2000)
def vessel(r):
    def f(x):
        s, h, R, L = x[0] / 16, x[1] / 16, x[2], x[3]
        return (
            0.6224 * s * R * L + 1.7781 * h * R * R + 3.1661 * s * s * L + 19.84 * s * s * R,
            [0.0193 * R - s, 0.00954 * R - h, 1 - math.pi * R * R * (L + 4 * R / 3) / 1296000],
        )

    space = [integer(1, 99), integer(1, 99), real(10, 200), real(10, 200)]
    return disguised(
        r,
        space,
        [13, 7, 42.0984455958549, 176.6365958424394],
        f,
        6059.714335048436,
        0.4,
        constraints=3,
        relative=True,
    )


@problem("welded-beam", "constrained", 2000)
def welded_beam(r):
    def f(x):
        h, l, t, b = x  # noqa: E741 (the literature's letters)
        P, L, E, G = 6000, 14, 30e6, 12e6
        R = math.sqrt(l * l / 4 + (h + t) ** 2 / 4)
        t1 = P / (math.sqrt(2) * h * l)
        t2 = P * (L + l / 2) * R / (2 * math.sqrt(2) * h * l * (l * l / 12 + (h + t) ** 2 / 4))
        shear = math.sqrt(t1 * t1 + t1 * t2 * l / R + t2 * t2)
        buckle = 4.013 * E * t * b**3 / 6 / L**2 * (1 - t / (2 * L) * math.sqrt(E / (4 * G)))
        return (
            1.10471 * h * h * l + 0.04811 * t * b * (14 + l),
            [
                shear / 13600 - 1,
                6 * P * L / (b * t * t) / 30000 - 1,
                h - b,
                (0.10471 * h * h + 0.04811 * t * b * (14 + l)) / 5 - 1,
                0.125 - h,
                4 * P * L**3 / (E * t**3 * b) / 0.25 - 1,
                1 - buckle / P,
            ],
        )

    space = [real(0.1, 2), real(0.1, 10), real(0.1, 10), real(0.1, 2)]
    return disguised(
        r,
        space,
        [0.205729639786, 3.470488665628, 9.036623910358, 0.205729639786],
        f,
        1.724852308597,
        0.4,
        constraints=7,
        relative=True,
    )


@problem("spring", "constrained", 2000)
def spring(r):
    def f(x):
        d, D, N = x
        return (
            (N + 2) * D * d * d,
            [
                1 - D**3 * N / (71785 * d**4),
                (4 * D * D - d * D) / (12566 * (D * d**3 - d**4) or 1e-12) + 1 / (5108 * d * d) - 1,
                1 - 140.45 * d / (D * D * N),
                (D + d) / 1.5 - 1,
            ],
        )

    # The usual lower bound for d is 0.05, which is almost the optimum.
    return disguised(
        r,
        [real(0.02, 2), real(0.25, 1.3), real(2, 15)],
        [0.051689061, 0.356717736, 11.288966],
        f,
        0.012665232788,
        0.4,
        constraints=4,
        relative=True,
    )


@problem("g06", "constrained", 2000)
def g06(r):
    def f(x):
        a, b = x
        return (
            (a - 10) ** 3 + (b - 20) ** 3,
            [100 - (a - 5) ** 2 - (b - 5) ** 2, (a - 6) ** 2 + (b - 5) ** 2 - 82.81],
        )

    # Usually [13, 100] x [0, 100]. The wider box holds no more feasible points.
    return disguised(
        r,
        [real(5, 100), real(-10, 100)],
        [14.095, 0.8429607892154796],
        f,
        -6961.813875580138,
        0.4,
        constraints=2,
        relative=True,
    )
