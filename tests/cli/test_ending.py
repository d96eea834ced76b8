"""How the command ends when its surroundings go away."""

import os
import subprocess
import sys

import pytest

from support.command import KENZAN

INTERRUPTED_IN = """
import ctypes, signal, time
from kenzan.cli.process import ending_quietly

signal.signal(signal.SIGINT, signal.default_int_handler)
with ending_quietly():
    # LLVM calls back into Python like this, and an exception cannot get out of a callback.
    scope = {{"__name__": "{module}", "signal": signal}}
    ctypes.CFUNCTYPE(None)(eval("lambda: signal.raise_signal(signal.SIGINT)", scope))()
    for _ in range(3000):
        time.sleep(0.01)
"""


@pytest.mark.parametrize("arguments", ["solve diamond", "solve diamond --json", "convert diamond"])
def test_a_closed_pipe_is_no_disagreement(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*KENZAN, *arguments.split()], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_with_standard_output_closed_the_exit_code_still_tells():
    command = [*KENZAN, "solve", "diamond", "--expect", "cost=1"]
    done = subprocess.run(command, stderr=subprocess.PIPE, preexec_fn=lambda: os.close(1))
    assert done.returncode == 1 and b"expected cost" in done.stderr
    assert b"Traceback" not in done.stderr


@pytest.mark.parametrize("module", ["llvmlite.binding.executionengine", "anything"])
def test_an_interrupt_inside_a_callback_is_neither_lost_nor_printed(module):
    script = INTERRUPTED_IN.format(module=module)
    done = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")


def test_ctrl_c_inside_generated_code_gives_the_same_exit_code(tmp_path):
    (tmp_path / "generated.py").write_text(
        "from kenzan.cli.process import ending_quietly\n"
        "with ending_quietly():\n"
        "    exec('import signal; signal.raise_signal(signal.SIGINT)')\n"
    )
    done = subprocess.run([sys.executable, "-m", "generated"], cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")
