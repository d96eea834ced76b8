import signal
import subprocess
import sys
import time

import psutil
import pytest

from kenzan.models import InputError
from kenzan.solvers.outside.supervisor import Limits, Supervisor

# One child stays in the group and one leaves the session. Each process notes its id, and hangs.
FORKS_AND_HANGS = """
import os, sys, time
if os.fork() == 0 and os.fork() == 0:
    os.setsid()
with open(sys.argv[1], "a") as notes:
    print(os.getpid(), file=notes)
time.sleep(600)
"""


def python(code, *arguments):
    return [sys.executable, "-S", "-c", code, *map(str, arguments)]


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def noted(path):
    return [int(pid) for pid in path.read_text().split()] if path.exists() else []


def test_a_run_gives_back_both_streams_and_the_exit_code():
    with Supervisor(["sh", "-c", "cat; echo oops >&2; exit 3"]) as supervisor:
        for text in (b"", b"abc", b"x" * 1_000_000):
            outcome = supervisor.run(text)
            assert (outcome.ending, outcome.code) == ("exited", 3)
            assert (outcome.stdout, outcome.stderr) == (text, b"oops\n")


def test_a_program_need_not_read_its_input():
    with Supervisor(["true"]) as supervisor:
        assert supervisor.run(b"x" * 1_000_000).code == 0


def test_a_kept_child_answers_many_lines_and_is_restarted_after_a_crash():
    script = "n=0; while read x; do [ $x = die ] && kill -SEGV $$; n=$((n+1)); echo; echo $n; done"
    with Supervisor(["sh", "-c", script]) as supervisor:
        assert [supervisor.ask(b"go").stdout for _ in range(3)] == [b"1", b"2", b"3"]
        assert supervisor.ask(b"die").describe() == "was killed by SIGSEGV"
        assert supervisor.ask(b"go").stdout == b"1"


@pytest.mark.parametrize(
    ("command", "seconds", "ending"),
    [
        (["sleep", "600"], 0.1, "timeout"),
        (["yes"], 60, "output"),
        (["sh", "-c", "yes >&2"], 60, "output"),
        (python("import time; held = b'x' * (99 << 20); time.sleep(600)"), 60, "memory"),
    ],
)
def test_limits(command, seconds, ending):
    with Supervisor(command, Limits(memory=64 << 20, output=1 << 20)) as supervisor:
        assert supervisor.run(seconds=seconds).ending == ending


def test_usage_is_the_childs_own():
    busy = "import time; held = b'x' * (80 << 20)\nwhile time.process_time() < 0.2: pass"
    with Supervisor(python(busy)) as supervisor:
        heavy, light = supervisor.run().usage, supervisor.run(command=["true"]).usage
    assert heavy.cpu_seconds >= 0.19 > light.cpu_seconds
    assert heavy.peak_bytes >= 80 << 20 > 2 * light.peak_bytes


def test_a_missing_program_is_bad_input():
    with Supervisor(["./no-such-solver"]) as supervisor, pytest.raises(InputError, match="No such"):
        supervisor.run()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux hands over orphans")
def test_nothing_is_left_after_a_fork_and_a_hang(tmp_path):
    notes = tmp_path / "pids"
    with Supervisor(python(FORKS_AND_HANGS, notes)) as supervisor:
        supervisor.ask(b"", 0)
        notes.unlink(missing_ok=True)
        supervisor.ask(b"", 0.5, tick=lambda: eventually(lambda: len(noted(notes)) == 3))
        assert len(noted(notes)) == 3
        assert not any(map(psutil.pid_exists, noted(notes)))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux hands over orphans")
@pytest.mark.parametrize("blow", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_nothing_outlives_the_parent(tmp_path, blow):
    notes = tmp_path / "pids"
    script = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "from kenzan.solvers.outside.supervisor import Supervisor\n"
        f"Supervisor({python(FORKS_AND_HANGS, notes)!r}).run()"
    )
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.DEVNULL) as parent:
        eventually(lambda: len(noted(notes)) == 3)
        family = psutil.Process(parent.pid).children(recursive=True)
        parent.send_signal(blow)
    assert len(family) == 4
    eventually(lambda: all(map(is_gone, family)))


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
