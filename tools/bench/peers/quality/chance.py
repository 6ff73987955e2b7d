"""Random numbers that are the same in every version of Python."""

import math

M32 = 0xFFFFFFFF


class Rng:
    """A 32-bit counter with a mixing step."""

    def __init__(self, label):
        self.state = 2166136261
        for byte in label.encode():
            self.state = ((self.state ^ byte) * 16777619) & M32

    def unit(self):
        self.state = z = (self.state + 0x9E3779B9) & M32
        z = ((z ^ (z >> 16)) * 0x85EBCA6B) & M32
        z = ((z ^ (z >> 13)) * 0xC2B2AE35) & M32
        return ((z ^ (z >> 16)) + 0.5) / 2**32

    def between(self, lo, hi):
        return lo + (hi - lo) * self.unit()

    def below(self, n):
        return int(self.unit() * n)

    def normal(self):
        return math.sqrt(-2 * math.log(self.unit())) * math.cos(2 * math.pi * self.unit())

    def order(self, n):
        items = list(range(n))
        for i in range(n - 1, 0, -1):
            j = self.below(i + 1)
            items[i], items[j] = items[j], items[i]
        return items

    def rotation(self, n):
        rows = []
        while len(rows) < n:
            v = [self.normal() for _ in range(n)]
            for row in rows:
                along = dot(v, row)
                v = [a - along * b for a, b in zip(v, row)]
            length = math.sqrt(dot(v, v))
            rows.append([a / length for a in v])
        return rows


def dot(a, b):
    return sum([p * q for p, q in zip(a, b)])
