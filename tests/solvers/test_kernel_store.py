"""Compiled code is stored once for each source and processor, and is never trusted unchecked."""

import errno
import importlib.util
import os
import sys
from pathlib import Path

import pytest
from numba.core.codegen import JITCPUCodegen

SOURCE = """
from kenzan.solvers.compiled.jit import kernel

@kernel
def scaled(x):
    return {} * x
"""


@pytest.fixture
def stored(tmp_path, monkeypatch):
    """Lists the files in a cache that starts out empty."""
    monkeypatch.setenv("KENZAN_CACHE", str(tmp_path / "cache"))
    return lambda: [path for path in (tmp_path / "cache").rglob("*") if path.is_file()]


@pytest.fixture
def call(tmp_path, stored, monkeypatch):
    """Imports a kernel afresh and calls it. Gives its answer, and whether it had to compile."""

    def call(checkout="one", factor=3):
        path = tmp_path / checkout / "sample" / "sample.py"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(SOURCE.format(factor))
        spec = importlib.util.spec_from_file_location("sample", path)
        module = importlib.util.module_from_spec(spec)
        monkeypatch.setitem(sys.modules, "sample", module)
        spec.loader.exec_module(module)
        return module.scaled(7), bool(module.scaled.stats.cache_misses)

    return call


def test_the_key_is_the_source_and_the_processor_but_not_the_path(call, monkeypatch):
    assert call() == (21, True)
    assert call("elsewhere") == (21, False)
    assert call("edited", factor=4) == (28, True)
    monkeypatch.setattr(JITCPUCodegen, "magic_tuple", lambda _: ("another", "processor", ""))
    assert call() == (21, True)


DAMAGE = {
    "emptied": lambda sound: b"",
    "cut short": lambda sound: sound[: len(sound) // 2],
    "partly zeroed": lambda sound: sound[:600] + bytes(512) + sound[1112:],
    "all zeroed": lambda sound: bytes(len(sound)),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_kernel_is_compiled_again_and_mended(call, stored, damage):
    call()
    [path] = stored()
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    assert call() == (21, True)
    assert call() == (21, False)


def test_a_kernel_runs_unsaved_on_a_full_disk(call, stored, monkeypatch, capsys):
    def refuse(*arguments):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(Path, "replace", refuse)
    assert call() == (21, True)
    assert not stored()
    assert "cannot save" in capsys.readouterr().err


def test_a_kernel_runs_where_the_cache_cannot_be_made(call, tmp_path):
    (tmp_path / "cache").write_text("a file is in the way")
    assert call() == (21, True)
