#!/usr/bin/env bash
# Installs the peers into DIR and builds their drivers there. Nothing is installed system-wide.
# Needs Debian 12 with current package lists, g++ and micromamba. Usage: install.sh DIR
set -euo pipefail
source=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1" && cd -P "$1"

[[ -x py/bin/python ]] || micromamba create -q -y -p "$PWD/py" -c conda-forge deap=1.4.3 pymoo=0.6.1.5 numpy

# pymoo pins a pycma that crashes under NumPy 2, so here it comes without its dependencies.
if [[ ! -d optimizers/lib/python3.10/site-packages/pymoo ]]; then
  micromamba create -q -y -p "$PWD/optimizers" -c conda-forge python=3.10 cma=4.0.0 scipy=1.15.2 \
    optuna=4.8.0 autograd deprecated dill alive-progress
  micromamba install -q -y -p "$PWD/optimizers" -c conda-forge --no-deps pymoo=0.6.1.5
fi

if [[ ! -d debian/usr/include/eigen3 ]]; then
  mkdir -p debs
  (cd debs && apt-get download libga-dev libga2 libpagmo-dev libpagmo8 libboost1.74-dev libtbb12 libeigen3-dev \
    libboost-serialization1.74.0 libboost-serialization1.74-dev)
  for deb in debs/*.deb; do dpkg -x "$deb" unpacking; done
  rm -rf debian
  mv unpacking debian
fi

lib=$PWD/debian/usr/lib
multiarch=$lib/$(g++ -print-multiarch)
compile() {
  [[ $1 -nt $source/$1.cpp && $1 -nt $source/workload.h ]] ||
    g++ -O3 -isystem debian/usr/include "$source/$1.cpp" -o "$1" \
      -L"$multiarch" -L"$lib" -Wl,--disable-new-dtags,-rpath,"$multiarch:$lib" "${@:2}"
}
compile pagmo -march=native -std=c++17 -lpagmo -lboost_serialization
# Its work is all in the library, with which it must agree on Eigen's alignment.
compile pagmo-cmaes -std=c++17 -isystem debian/usr/include/eigen3 -lpagmo -lboost_serialization
compile pagmo-nsga2 -std=c++17 -lpagmo -lboost_serialization
compile galib -march=native -std=c++14 -lga
compile cpp-tuned -march=native -std=c++17 -mprefer-vector-width=512
