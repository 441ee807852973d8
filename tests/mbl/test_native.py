import os
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

from numerals.mbl import MemoryLearner, native

TOKENIZE = """
import sys
from numerals.mbl import read_instances
print(len(read_instances(sys.argv[1]).y), "numba" in sys.modules)
"""


@pytest.mark.parametrize("metric", ["overlap", "mvdm", "jeffrey", "numeric", "levenshtein", "dice"])
def test_compiled_and_interpreted_kernels_agree(monkeypatch, metric):
    X = np.random.default_rng(0).integers(5, size=(30, 4)) * 1231
    answers = []
    for steps in (-1, 10**12):
        monkeypatch.setattr(native, "INTERPRETED_STEPS", steps)
        learner = MemoryLearner(k=2, metric=metric, decay="inverse").fit(X[:, 1:], X[:, 0])
        answers.append((learner.explain(X[:, :3]), learner.explain_left_out()))
        monkeypatch.setattr(native, "_loaded", {})
        monkeypatch.setattr(native, "_interpreted", Counter())
    assert answers[0] == answers[1]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="kernels are not cached there")
def test_numba_is_needed_once_and_a_damaged_cache_is_rebuilt(tmp_path):
    def read(lines):
        (tmp_path / "items").write_text("a,b,c\n" * lines)
        environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}
        command = [sys.executable, "-c", TOKENIZE, tmp_path / "items"]
        done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
        return done.stdout.strip(), "Compiling" in done.stderr

    assert read(10) == ("10 False", False)
    assert read(20_000) == ("20000 True", True)
    assert read(20_000) == ("20000 False", False)
    (cached,) = tmp_path.glob("kernels/*")
    cached.write_bytes(cached.read_bytes()[:200])
    assert read(20_000) == ("20000 True", True)
