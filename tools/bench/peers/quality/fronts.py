"""Problems with several objectives. Their regret is the share of the true front's hypervolume that is missed."""

import bisect
import math

from chance import dot
from numeric import turn
from problem import Meter, Problem, problem, real

# In each objective, once the true front is scaled to span 0 to 1.
REFERENCE = 1.1


class FrontMeter(Meter):
    """Keeps the objectives of every evaluation."""

    def __init__(self, p):
        super().__init__(p)
        self.points = []

    def __call__(self, x):
        self.count += 1
        self.points.append(self.p.f(x))
        # The hypervolume is too costly to work out at each gain.
        self.has_news = self.count in (self.p.budget // 2, self.p.budget)
        return self.points[-1], []

    def regret(self):
        p = self.p
        scaled = [
            [(value - low) / (high - low) for value, low, high in zip(point, p.ideal, p.nadir)]
            for point in self.points
        ]
        return 1 - hypervolume(scaled) / p.optimum


class FrontProblem(Problem):
    """`f` returns a list. The true front spans from `ideal` to `nadir`, and `optimum` is its hypervolume."""

    def __init__(self, f, optimum, space, ideal, nadir):
        super().__init__(f, optimum, space)
        self.ideal, self.nadir, self.objectives = ideal, nadir, len(ideal)

    def meter(self):
        return FrontMeter(self)


def hypervolume(points):
    """Exact, for two or three objectives. It sweeps the third, and keeps a staircase of the others."""
    inside = [(*point, REFERENCE - 1)[:3] for point in points if max(point) < REFERENCE]
    xs, ys = [-math.inf, REFERENCE], [REFERENCE, -math.inf]
    area = volume = floor = 0.0
    for x, y, z in sorted(inside, key=lambda point: point[2]):
        volume, floor = volume + area * (z - floor), z
        if ys[bisect.bisect_right(xs, x) - 1] <= y:
            continue
        start = end = bisect.bisect_left(xs, x)
        left, top = x, ys[start - 1]
        while ys[end] >= y:
            area += (xs[end] - left) * (top - y)
            left, top, end = xs[end], ys[end], end + 1
        area += (xs[end] - left) * (top - y)
        xs[start:end], ys[start:end] = [x], [y]
    return volume + area * (REFERENCE - floor)


def shuffled(r, n, shape, optimum, ideal, nadir):
    """`shape` takes the variables that lead along the front, and the others as (offset, largest offset)."""
    positions = len(ideal) - 1
    order, centre = r.order(n), [r.between(0.15, 0.85) for _ in range(n)]
    flips = [r.below(2) for _ in range(positions)]

    def f(x):
        along = [1 - x[k] if flip else x[k] for k, flip in zip(order, flips)]
        away = [(x[k] - centre[k], max(centre[k], 1 - centre[k])) for k in order[positions:]]
        return shape(along, away)

    return FrontProblem(f, optimum, [real(0, 1)] * n, ideal, nadir)


def zdt(ripple):
    def shape(along, away):
        t, g = along[0], 1 + 9 * sum(abs(d) / reach for d, reach in away) / len(away)
        return [t, g - math.sqrt(t * g) - ripple * t * math.sin(10 * math.pi * t)]

    return shape


@problem("zdt1-12", "fronts", 3000)
def zdt1(r):
    return shuffled(r, 12, zdt(0), 1.21 - 1 / 3, [0, 0], [1, 1])


@problem("zdt3-12", "fronts", 3000)
def zdt3(r):
    return shuffled(r, 12, zdt(1), 0.727452, [0, -0.7733690123], [0.8518328654, 1])


@problem("dtlz2-10", "fronts", 3000)
def dtlz2(r):
    def shape(along, away):
        g, (a, b) = 1 + sum(d * d for d, _ in away), [t * math.pi / 2 for t in along]
        return [g * math.cos(a) * math.cos(b), g * math.cos(a) * math.sin(b), g * math.sin(a)]

    return shuffled(r, 10, shape, 1.331 - math.pi / 6, [0] * 3, [1] * 3)


@problem("bowls-8", "fronts", 3000)
def bowls(r):
    """Two rotated bowls, whose front no search of one variable at a time finds."""
    a, b = ([r.between(-4, 4) for _ in range(8)] for _ in range(2))
    matrix = [[t * 10 ** (i / 7) for t in row] for i, row in enumerate(r.rotation(8))]
    gap = turn(matrix, b, a)

    def f(x):
        z = turn(matrix, x, a)
        return [dot(z, z) / dot(gap, gap), math.dist(z, gap) ** 2 / dot(gap, gap)]

    return FrontProblem(f, 1.21 - 1 / 6, [real(-5, 5)] * 8, [0, 0], [1, 1])
