"""DEAP, stock operators, batched numpy fitness. See workload.py for its arguments."""

import array
import random
import time

import numpy as np
from deap import algorithms, base, creator, tools

from workload import (
    LINKS,
    OFFSETS,
    POP,
    RATE,
    RESTART,
    TABLE,
    K,
    N,
    evaluate,
    report,
    seconds,
    seed,
    workload,
)

creator.create("Fitness", base.Fitness, weights=(1.0,))
creator.create("Individual", array.array, typecode="B", fitness=creator.Fitness)
toolbox = base.Toolbox()
toolbox.register("clone", creator.Individual)  # all children mutate, so no deepcopy of fitness
toolbox.register("mate", tools.cxOnePoint)
toolbox.register("mutate", tools.mutFlipBit, indpb=RATE)


def as_matrix(population):
    return np.frombuffer(b"".join(population), np.uint8).reshape(-1, N)


def scored(population):
    for individual, value in zip(population, evaluate(as_matrix(population)).tolist()):
        individual.fitness.values = (value,)
    return population


def random_population():
    rows = np.random.randint(2, size=(POP, N), dtype=np.uint8)
    return scored([creator.Individual(row.tobytes()) for row in rows])


def generational():
    population, offspring = random_population(), 0
    start = time.process_time()
    while time.process_time() - start < seconds:
        if RESTART and offspring and offspring % (RESTART * POP) == 0:
            population = random_population()
        parents = tools.selTournament(population, POP, tournsize=2)
        population = scored(algorithms.varAnd(parents, toolbox, cxpb=0.7, mutpb=1.0))
        offspring += POP
    return offspring, time.process_time() - start, max(i.fitness.values[0] for i in population)


def extrema_run():
    """DEAP has no extrema selection, and selRoulette sorts on each call: numpy selects."""
    population = random_population()
    genomes = as_matrix(population).astype(float)
    fitness = np.array([i.fitness.values[0] for i in population])
    counts, powers = genomes.sum(axis=0), 1 << np.arange(K + 1)
    for _ in range(20000):
        away = genomes - counts / POP
        wheel = (np.einsum("ij,ij->i", away, away) * (fitness == fitness.max())).cumsum()

        def spin(wheel=wheel):
            if not wheel[-1]:
                return toolbox.clone(random.choice(population))
            return toolbox.clone(
                population[wheel.searchsorted(random.random() * wheel[-1], "right")]
            )

        child = spin()
        if random.random() < 0.7:
            toolbox.mate(child, spin())
        toolbox.mutate(child)
        bits, slot = np.frombuffer(child, np.uint8), random.randrange(POP)
        fitness[slot] = TABLE[bits[LINKS] @ powers + OFFSETS].sum() / (N * 2**20)
        counts += bits - genomes[slot]
        population[slot], genomes[slot] = child, bits
    return fitness.max()


def steady_state():
    bests, start = [], time.process_time()
    while time.process_time() - start < seconds:
        bests.append(extrema_run())
    return 20000 * len(bests), time.process_time() - start, np.mean(bests)


random.seed(seed)
np.random.seed(seed)
offspring, cpu_s, best = steady_state() if workload == "W4" else generational()
report("deap", offspring, cpu_s, best)
