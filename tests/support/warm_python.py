"""Serves requests to run Python, each in a fork of this process, which has the heavy imports done.

A request is a JSON line with the parameters of `run`, and the reply is the exit code. Importing
takes most of a short command's time, and the tests run hundreds.
"""

import gc
import json
import os
import runpy
import signal
import sys
from importlib import import_module

HEAVY = [f"kenzan.cli.{name}" for name in ("app", "solve", "compare", "check", "convert")]
HEAVY += ["numba", "ortools.sat.python.cp_model", "numba.core.cpu"]


def serve():
    """Returns only in a child, with its request."""
    for line in sys.stdin:
        if (child := os.fork()) == 0:
            return json.loads(line)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
    sys.exit()


def run(arguments, folder, environment, outputs, seconds):
    signal.alarm(seconds)
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for stream, path in enumerate(outputs, 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT), stream)
    if arguments[0] == "-m":
        sys.argv = arguments[1:]
        runpy.run_module(arguments[1], run_name="__main__", alter_sys=True)
    else:
        sys.argv = arguments
        sys.path.insert(0, folder)
        runpy.run_path(arguments[0], run_name="__main__")


if __name__ == "__main__":
    for module in HEAVY:
        import_module(module)
    gc.freeze()
    run(**serve())
