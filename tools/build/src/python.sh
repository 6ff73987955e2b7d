#!/usr/bin/env bash
# Runs ruff, mypy or pytest on the oldest Python that the package supports. Usage: python.sh MODULE [ARGUMENT…]
# Where that Python cannot be had, programs.sh says so, and fails only with CI=true.
set -euo pipefail
root=$(cd "$(dirname "$0")/../../.." && pwd)
bash "$root/tools/build/src/programs.sh" python
PATH=$PATH:$root/.cache/programs/bin
export RUFF_CACHE_DIR=$root/.cache/ruff MYPY_CACHE_DIR=$root/.cache/mypy
if command -v python-3.9 >/dev/null; then exec python-3.9 -m "$@"; fi
