"""Twenty standard problems, all minimised, for Isoline, pymoo and DEAP alike.

suite.py list                 the problems and their genomes, as JSON
suite.py serve NAME           an evaluator for Isoline
suite.py pymoo|deap SEEDS     each problem's best values, as JSON
"""

import json
import math
import random
import sys

BUDGET = 5000
draw = random.Random(1)
NK = [
    ([i, *draw.sample([j for j in range(64) if j != i], 4)], [draw.random() for _ in range(32)])
    for i in range(64)
]
CLAUSES = [[(v, draw.random() < 0.5) for v in draw.sample(range(75), 3)] for _ in range(320)]
ITEMS = [(draw.randint(1, 100), draw.randint(1, 100)) for _ in range(100)]
EDGES = [(i, j) for i in range(60) for j in range(i) if draw.random() < 0.1]
# A Gray code and a blend both favour the middle of a range, so optima are moved off it.
SHIFT = [draw.uniform(-0.4, 0.4) for _ in range(10)]


def blocks(x, size):
    return [sum(x[at : at + size]) for at in range(0, len(x), size)]


def labs(x):
    s = [2 * bit - 1 for bit in x]
    return sum(sum(a * b for a, b in zip(s, s[k:])) ** 2 for k in range(1, len(s)))


def knapsack(x):
    weight, value = (sum(item[at] for item, bit in zip(ITEMS, x) if bit) for at in (0, 1))
    return weight - 2500 if weight > 2500 else -value


def ackley(x):
    n = len(x)
    return (
        20
        + math.e
        - 20 * math.exp(-0.2 * math.sqrt(sum(v * v for v in x) / n))
        - math.exp(sum(math.cos(2 * math.pi * v) for v in x) / n)
    )


def levy(x):
    w = [1 + (v - 1) / 4 for v in x]
    middle = sum((v - 1) ** 2 * (1 + 10 * math.sin(math.pi * v + 1) ** 2) for v in w[:-1])
    return (
        math.sin(math.pi * w[0]) ** 2
        + middle
        + (w[-1] - 1) ** 2 * (1 + math.sin(2 * math.pi * w[-1]) ** 2)
    )


def zakharov(x):
    tilt = sum(0.5 * (i + 1) * v for i, v in enumerate(x))
    return sum(v * v for v in x) + tilt**2 + tilt**4


def gears(x):
    return (1 / 6.931 - x[0] * x[1] / (x[2] * x[3])) ** 2


def shifted(f, bound):
    return [("real", -bound, bound)] * 10, lambda x: f([v - bound * s for v, s in zip(x, SHIFT)])


PROBLEMS = {
    "OneMax 100": (100, lambda x: 100 - sum(x)),
    "LeadingOnes 50": (50, lambda x: 50 - [*x, 0].index(0)),
    "Trap 10 × 5": (50, lambda x: sum(0 if u == 5 else u + 1 for u in blocks(x, 5))),
    "Royal road 8 × 8": (64, lambda x: sum(u < 8 for u in blocks(x, 8))),
    "NK 64, 4": (
        64,
        lambda x: (
            -sum(table[sum(x[j] << at for at, j in enumerate(links))] for links, table in NK) / 64
        ),
    ),
    "LABS 32": (32, labs),
    "Ising ring 64": (64, lambda x: sum(x[i] != x[i - 1] for i in range(64))),
    "MAX-3-SAT 75": (
        75,
        lambda x: sum(all(x[v] != sign for v, sign in clause) for clause in CLAUSES),
    ),
    "Knapsack 100": (100, knapsack),
    "MaxCut 60": (60, lambda x: -sum(x[i] != x[j] for i, j in EDGES)),
    "Sphere 10": shifted(lambda x: sum(v * v for v in x), 5.12),
    "Rastrigin 10": shifted(
        lambda x: sum(10 + v * v - 10 * math.cos(2 * math.pi * v) for v in x), 5.12
    ),
    "Rosenbrock 10": shifted(
        lambda x: sum(100 * (b - a * a) ** 2 + (1 - a) ** 2 for a, b in zip(x, x[1:])), 2.048
    ),
    "Ackley 10": shifted(ackley, 32.768),
    "Griewank 10": shifted(
        lambda x: (
            1
            + sum(v * v for v in x) / 4000
            - math.prod(math.cos(v / math.sqrt(i + 1)) for i, v in enumerate(x))
        ),
        600,
    ),
    "Levy 10": shifted(levy, 10),
    "Zakharov 10": shifted(zakharov, 5),
    "Schwefel 10": (
        [("real", -500, 500)] * 10,
        lambda x: sum(418.9829 - v * math.sin(math.sqrt(abs(v))) for v in x),
    ),
    "Styblinski–Tang 10": (
        [("real", -5, 5)] * 10,
        lambda x: sum(v**4 - 16 * v * v + 5 * v for v in x) / 2,
    ),
    "Gear train": ([("integer", 12, 60)] * 4, gears),
}


class Budget:
    """The best of the first evaluations, so that no peer gains from finishing a generation."""

    def __init__(self, f):
        self.f, self.spent, self.best = f, 0, math.inf

    def __call__(self, x):
        value = self.f(x)
        self.spent += 1
        if self.spent <= BUDGET:
            self.best = min(self.best, value)
        return value


def pymoo(space, f, seed):
    """GA() as it comes, with the operators that pymoo's manual gives for bits and for integers."""
    from pymoo.algorithms.soo.nonconvex.ga import GA
    from pymoo.operators.crossover.pntx import TwoPointCrossover
    from pymoo.operators.crossover.sbx import SBX
    from pymoo.operators.mutation.bitflip import BitflipMutation
    from pymoo.operators.mutation.pm import PM
    from pymoo.operators.repair.rounding import RoundingRepair
    from pymoo.operators.sampling.rnd import BinaryRandomSampling, IntegerRandomSampling
    from pymoo.optimize import minimize
    from pymoo.problems.functional import FunctionalProblem

    if isinstance(space, int):
        problem = FunctionalProblem(space, lambda x: f([int(bit) for bit in x]), xl=0, xu=1)
        algorithm = GA(
            sampling=BinaryRandomSampling(),
            crossover=TwoPointCrossover(),
            mutation=BitflipMutation(),
        )
    else:
        kind, low, high = space[0]
        problem = FunctionalProblem(len(space), lambda x: f(x.tolist()), xl=low, xu=high)
        whole = dict(prob=1.0, eta=3.0, vtype=float, repair=RoundingRepair())
        algorithm = (
            GA()
            if kind == "real"
            else GA(sampling=IntegerRandomSampling(), crossover=SBX(**whole), mutation=PM(**whole))
        )
    minimize(problem, algorithm, ("n_eval", BUDGET), seed=seed)


def deap(space, f, seed):
    """eaSimple with 100 members, tournaments of 3, crossover at 0.5 and mutation at 0.2."""
    from deap import algorithms, base, creator, tools

    if not hasattr(creator, "Member"):
        creator.create("Least", base.Fitness, weights=(-1.0,))
        creator.create("Member", list, fitness=creator.Least)
    random.seed(seed)
    kind, low, high = ("bit", 0, 1) if isinstance(space, int) else space[0]
    length = space if kind == "bit" else len(space)
    box = base.Toolbox()
    box.register("evaluate", lambda x: (f([min(high, max(low, v)) for v in x]),))
    box.register("select", tools.selTournament, tournsize=3)
    if kind == "real":
        box.register("mate", tools.cxBlend, alpha=0.5)
        box.register("mutate", tools.mutGaussian, mu=0, sigma=(high - low) / 10, indpb=0.2)
    else:
        box.register("mate", tools.cxTwoPoint)
        box.register(
            "mutate",
            *(
                [tools.mutFlipBit]
                if kind == "bit"
                else [lambda x, indpb: tools.mutUniformInt(x, low, high, indpb)]
            ),
            indpb=0.05 if kind == "bit" else 0.25,
        )
    gene = random.uniform if kind == "real" else random.randint
    members = [creator.Member(gene(low, high) for _ in range(length)) for _ in range(100)]
    while f.spent < BUDGET:
        members, _ = algorithms.eaSimple(members, box, 0.5, 0.2, 5, verbose=False)


def best_of(peer, space, f, seed):
    budget = Budget(f)
    peer(space, budget, seed)
    return budget.best


mode, *rest = sys.argv[1:]
if mode == "list":
    print(json.dumps({name: space for name, (space, _) in PROBLEMS.items()}))
elif mode == "serve":
    for line in sys.stdin:
        asked = json.loads(line)
        x = (
            list(asked["variables"].values())
            if "variables" in asked
            else [int(bit) for bit in asked["genome"]]
        )
        print(PROBLEMS[rest[0]][1](x), flush=True)
else:
    seeds = range(1, int(rest[0]) + 1)
    print(
        json.dumps(
            {
                name: [best_of(globals()[mode], space, f, seed) for seed in seeds]
                for name, (space, f) in PROBLEMS.items()
            }
        )
    )
