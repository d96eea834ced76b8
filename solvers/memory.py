"""How much memory a search may still take."""

import sys
from pathlib import Path

import psutil

_MARGIN = 0.1


def spare_bytes() -> int:
    """The room under the tightest of the machine's, the container's and the process's limits."""
    machine = psutil.virtual_memory()
    limits = [(machine.total, machine.total - machine.available), *_container(), *_process()]
    return min(int(limit * (1 - _MARGIN)) - used for limit, used in limits)


def _container() -> list[tuple[int, int]]:
    folder = Path("/sys/fs/cgroup")
    try:
        usage = dict(line.split() for line in (folder / "memory.stat").read_text().splitlines())
        return [(int((folder / "memory.max").read_text()), int(usage["anon"]))]
    except (OSError, ValueError, KeyError):
        return []


def _process() -> list[tuple[int, int]]:
    if sys.platform == "win32":
        return []
    import resource

    limit, _ = resource.getrlimit(resource.RLIMIT_AS)
    return [] if limit == resource.RLIM_INFINITY else [(limit, psutil.Process().memory_info().vms)]
