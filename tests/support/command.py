"""Runs the `kenzan` command."""

import json
import subprocess
import sys
from dataclasses import dataclass

KENZAN = [sys.executable, "-P", "-m", "kenzan.cli"]


@dataclass
class Done:
    returncode: int
    stdout: str
    stderr: str

    @property
    def records(self):
        return [json.loads(line) for line in self.stdout.splitlines()]


def kenzan(*arguments, **options):
    command = [*KENZAN, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=400, **options)
    assert "Traceback" not in done.stderr, done.stderr
    return Done(done.returncode, done.stdout, done.stderr)
