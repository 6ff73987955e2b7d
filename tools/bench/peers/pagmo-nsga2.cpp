// pagmo2 nsga2 on ZDT1 with 30 variables, or DTLZ2 with 12 and three objectives.
// Usage: zdt|dtlz POPULATION SECONDS SEED
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <pagmo/algorithms/nsga2.hpp>
#include <pagmo/population.hpp>
#include <pagmo/problem.hpp>
#include <pagmo/problems/dtlz.hpp>
#include <pagmo/problems/zdt.hpp>
#include <string>

static double cpuSeconds() { return double(std::clock()) / CLOCKS_PER_SEC; }

int main(int argc, char **argv) {
  if (argc != 5) return std::fputs("usage: zdt|dtlz POPULATION SECONDS SEED\n", stderr), 2;
  const auto problem = std::string(argv[1]) == "zdt" ? pagmo::problem(pagmo::zdt(1, 30))
                                                     : pagmo::problem(pagmo::dtlz(2, 12, 3));
  const unsigned seed = std::atoi(argv[4]);
  const pagmo::nsga2 nsga2(10, 0.9, 15, 1.0 / problem.get_nx(), 20, seed);
  const double start = cpuSeconds();
  pagmo::population population(problem, std::atoi(argv[2]), seed);
  while (cpuSeconds() - start < std::atof(argv[3])) population = nsga2.evolve(population);
  std::printf("{\"offspring\":%llu,\"cpu_s\":%.4f}\n", population.get_problem().get_fevals(),
              cpuSeconds() - start);
}
