"""The workload that a driver's arguments name: WORKLOAD SECONDS SEED

Environment: RESTART=G starts from a fresh population every G generations.
"""

import json
import os
import sys

import numpy as np

workload, seconds, seed = sys.argv[1], float(sys.argv[2]), int(sys.argv[3])
RESTART = int(os.environ.get("RESTART", 0))
N, K, P_ZERO, POP, RATE = {
    "W1": (60, 12, 0.99, 100, 0.01),
    "W2": (1000, 4, 0.0, 1000, 1e-3),
    "W3": (10000, 0, 0.0, 100, 1e-4),  # K = 0 stands for OneMax
    "W4": (60, 12, 0.99, 100, 0.01),
}[workload]


def make_landscape():
    """The same landscape in every driver: MINSTD draws, 20-bit contributions."""
    state = seed * 7919 + 1

    def draw():
        nonlocal state
        state = state * 48271 % 2147483647
        return state

    links, table = [], []
    for locus in range(N):
        row = {locus}
        while len(row) <= K:
            row.add(draw() % N)
        links.append(sorted(row))
        table += [0 if draw() < P_ZERO * 2147483647 else draw() % 2**20 for _ in range(2 << K)]
    return np.array(links), np.array(table, np.int32), np.arange(N) * (2 << K)


LINKS, TABLE, OFFSETS = make_landscape() if K else (None, None, None)


def evaluate(genomes):
    """Fitness of each row of a 0/1 byte matrix."""
    if not K:
        return np.array([np.count_nonzero(row) for row in genomes]) / N
    by_locus = np.ascontiguousarray(genomes.T, np.uint16)
    index = by_locus[LINKS[:, 0]]
    for k in range(1, K + 1):
        index |= by_locus[LINKS[:, k]] << k
    return TABLE.take(index + OFFSETS[:, None]).sum(axis=0) / (N * 2**20)


def report(peer, offspring, cpu_s, best):
    print(
        json.dumps(dict(peer=peer, workload=workload, offspring=offspring, cpu_s=cpu_s, best=best))
    )
