"""An empty cache of kernels is filled on several cores, and any other is left alone."""

from kenzan.compare import warming
from kenzan.data import examples
from kenzan.models import load


def test_only_an_empty_cache_is_filled_ahead(monkeypatch, tmp_path):
    asked, maze = [], load(examples()["abc"])
    monkeypatch.setenv("KENZAN_CACHE", str(tmp_path))
    monkeypatch.setattr(warming.os, "cpu_count", lambda: 2)
    monkeypatch.setattr(warming, "ordered_map", lambda _, work, jobs: [asked.append(dict(work))])
    warming.compile_ahead([maze])
    (tmp_path / "kernels").mkdir()
    warming.compile_ahead([maze])
    [wanted] = asked
    assert wanted["lcg"] == wanted["pruned"] == [maze] and "dlx" not in wanted
