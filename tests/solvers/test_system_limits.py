"""Limits are found, and programs are run, on systems as clusters set them up."""

import os
import resource

import pytest

from kenzan.solvers import memory
from kenzan.solvers.outside.supervisor import Supervisor


@pytest.mark.parametrize(
    ("line", "root", "limit_file", "figure", "unlimited"),
    [
        ("0::/slurm/job_7/step_0", "", "memory.max", "anon", "max"),
        ("4:memory:/slurm/job_7/step_0", "memory", "memory.limit_in_bytes", "total_rss", 2**63),
    ],
)
def test_a_jobs_limit_binds_its_steps(
    tmp_path, monkeypatch, line, root, limit_file, figure, unlimited
):
    job = tmp_path / root / "slurm" / "job_7"
    for folder, limit in ((job / "step_0", unlimited), (job, 1000)):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / limit_file).write_text(f"{limit}\n")
        (folder / "memory.stat").write_text(f"cache 77\n{figure} 300\n")
    (tmp_path / "own").write_text(f"2:cpu,cpuacct:/\n{line}\n")
    monkeypatch.setattr(memory, "_OWN_GROUPS", tmp_path / "own")
    monkeypatch.setattr(memory, "_ALL_GROUPS", tmp_path)
    monkeypatch.setattr(memory, "_limited_groups", memory._limited_groups.__wrapped__)
    assert memory.spare_bytes() == 900 - 300


def test_a_caller_may_hold_many_files():
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2048), hard))
    held = [os.open(os.devnull, os.O_RDONLY) for _ in range(1100)]
    try:
        with Supervisor(lambda: os.write(1, b"here") and None) as supervisor:
            assert supervisor.run(seconds=30).stdout == b"here"
    finally:
        for each in held:
            os.close(each)
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
