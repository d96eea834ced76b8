"""How much memory a search may still take."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath

import psutil

_MARGIN = 0.1
_UNLIMITED = 2**62  # cgroup v1 writes "no limit" as a number above this
_OWN_GROUPS = Path("/proc/self/cgroup")
_ALL_GROUPS = Path("/sys/fs/cgroup")
# For cgroup v2 and v1, by controller: the file with the limit, and the figure that counts to it.
_ACCOUNTS = {"": ("memory.max", "anon"), "memory": ("memory.limit_in_bytes", "total_rss")}


def spare_bytes() -> int:
    """The room under the tightest of the machine's, the cgroups' and the process's limits."""
    machine = psutil.virtual_memory()
    limits = [(machine.total, machine.total - machine.available), *_cgroups(), *_process()]
    return min(int(limit * (1 - _MARGIN)) - used for limit, used in limits)


def _cgroups() -> Iterator[tuple[int, int]]:
    for limit, statistics, figure in _limited_groups():
        with suppress(OSError, ValueError, KeyError):
            yield limit, int(dict(map(str.split, statistics.read_text().splitlines()))[figure])


@cache
def _limited_groups() -> list[tuple[int, Path, str]]:
    """The limits on our group and each above it, since Slurm limits a job, not its steps."""
    found = []
    for controller, group in _own_groups():
        limit_file, figure = _ACCOUNTS[controller]
        for level in (group, *group.parents):
            folder = _ALL_GROUPS / controller / level
            with suppress(OSError, ValueError):  # no limit here, or hidden by a container
                if (limit := int((folder / limit_file).read_text())) < _UNLIMITED:
                    found.append((limit, folder / "memory.stat", figure))
    return found


def _own_groups() -> Iterator[tuple[str, PurePosixPath]]:
    with suppress(OSError):
        for line in _OWN_GROUPS.read_text().splitlines():
            _, controllers, group = line.split(":", 2)
            for controller in _ACCOUNTS.keys() & controllers.split(","):
                yield controller, PurePosixPath(group.lstrip("/"))


def _process() -> list[tuple[int, int]]:
    if sys.platform == "win32":
        return []
    import resource

    limit, _ = resource.getrlimit(resource.RLIMIT_AS)
    return [] if limit == resource.RLIM_INFINITY else [(limit, psutil.Process().memory_info().vms)]
