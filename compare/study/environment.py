"""The one environment in which a study's solvers run, whatever process starts them.

Shells, Dask and Slurm each tune allocators and thread pools in their own way, which can make one
program ten times slower. Other variables, such as `PATH`, belong to the machine and pass through.
"""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence

STANDARD = {
    "MKL_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
}
_TUNING = re.compile(
    r"(MALLOC|OMP|GOMP|KMP|DASK)_\w+|\w+_(NUM|MAX|MAXIMUM)_THREADS|GOMAXPROCS|GOGC|GLIBC_TUNABLES"
    r"|LD_PRELOAD|PYTHON(MALLOC|OPTIMIZE|DEVMODE|TRACEMALLOC)|NUMBA_(DISABLE_JIT|BOUNDSCHECK|OPT)"
)


def untuned(command: Sequence[str], kept: Mapping[str, str]) -> list[str]:
    """The command, made to run without this process's tuning, apart from the variables kept."""
    dropped = sorted(name for name in os.environ if _TUNING.fullmatch(name) and name not in kept)
    return ["/usr/bin/env", *(word for name in dropped for word in ("-u", name)), *command]
