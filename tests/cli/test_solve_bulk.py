"""`kenzan solve --json` on lists long enough for the bulk path."""

import json
import signal
import subprocess
import sys

import pytest

EASY = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
COMMAND = [sys.executable, "-m", "kenzan.cli", "solve", "--json"]


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_other_lines_keep_their_place_and_their_exit_code(jobs):
    lines = [EASY] * 5000
    lines[200], lines[4200], lines[4500] = "12343412........", EASY[:80], "11" + "." * 79
    done = subprocess.run(
        [*COMMAND, "--jobs", jobs, "-"], input="\n".join(lines), capture_output=True, text=True
    )
    results = [json.loads(line) for line in done.stdout.splitlines()]
    assert [r["name"] for r in results] == [f"<stdin>:{n}" for n in range(1, 5001) if n != 4201]
    assert [results[index]["count"] for index in (0, 200, 4499)] == [1, 2, 0]
    assert len({tuple(result) for result in results}) == 1
    assert results[0]["stats"]["by"] == "bitboard"
    assert done.returncode == 2 and "<stdin>:4201: 80 cells" in done.stderr


def test_a_time_limit_stops_one_grid_and_the_rest_go_on(tmp_path):
    (tmp_path / "grids").write_text("\n".join([EASY] * 1500 + ["." * 81, EASY]))
    options = ["--task", "count", "--timeout", "0.2", "-s", "bitboard"]
    done = subprocess.run([*COMMAND, *options, tmp_path / "grids"], capture_output=True)
    complete = [json.loads(line)["complete"] for line in done.stdout.splitlines()]
    assert (done.returncode, complete) == (3, [True] * 1500 + [False, True])


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_stops_it(tmp_path):
    (tmp_path / "grids").write_text(f"{EASY}\n" * 50_000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, tmp_path / "grids"], **pipes) as process:
        process.stdout.read(1)
        process.send_signal(signal.SIGINT)
        out, errors = process.communicate(timeout=60)
    assert process.returncode == 130 and b"Traceback" not in errors
    assert out.count(b"\n") < 50_000
