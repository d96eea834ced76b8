"""Runs the `kenzan` command."""

import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

KENZAN = [sys.executable, "-P", "-m", "kenzan.cli"]
_SECONDS = 400


@dataclass
class Done:
    returncode: int
    stdout: str
    stderr: str

    @property
    def records(self):
        return [json.loads(line) for line in self.stdout.splitlines()]


def kenzan(*arguments, cwd=None, **options):
    """With `input` or `env` it gets a new interpreter, and otherwise a fork of a warm one."""
    words = list(map(str, arguments))
    if options:
        pipes = {"capture_output": True, "text": True, "timeout": _SECONDS}
        ran = subprocess.run([*KENZAN, *words], cwd=cwd, **pipes, **options)
        done = Done(ran.returncode, ran.stdout, ran.stderr)
    else:
        done = python("-m", "kenzan.cli", *words, cwd=cwd)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def python(*arguments, cwd=None):
    """Runs a script, or `-m MODULE`, in a process of its own."""
    with tempfile.TemporaryDirectory() as folder:
        outputs = [Path(folder, name) for name in ("out", "err")]
        request = {
            "arguments": arguments,
            "folder": os.path.abspath(cwd or "."),
            "environment": dict(os.environ),
            "outputs": list(map(str, outputs)),
            "seconds": _SECONDS,
        }
        print(json.dumps(request), file=_server().stdin, flush=True)
        code = int(_server().stdout.readline())
        return Done(code, *(path.read_text() for path in outputs))


@cache
def _server():
    command = [sys.executable, "-P", Path(__file__).with_name("warm_python.py")]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
