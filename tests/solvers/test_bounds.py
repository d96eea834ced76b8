"""The kernels that use raw pointers stay inside their arrays."""

import os
import subprocess
import sys

import numpy as np
import pytest

from support import ROOT
from support.checked import Words


@pytest.mark.parametrize("solver", ["search", "bitboard", "ida"])
def test_a_kernel_answers_with_every_access_checked(solver, tmp_path):
    done = subprocess.run(
        [sys.executable, "-m", "support.checked", solver],
        cwd=ROOT / "tests",
        env=os.environ | {"KENZAN_CACHE": str(tmp_path)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("index", [-3, 2])
def test_the_check_notices_either_end(index):
    with pytest.raises(IndexError):
        Words(np.zeros(4, np.int64), 2)[index]
