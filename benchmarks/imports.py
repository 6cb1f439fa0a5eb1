"""How long a fresh Python takes to import the models and the metrics, NumPy included."""

import os
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks import Row, best_times

OURS = """
from lecturekit import DecisionTreeClassifier, LogisticRegression
from lecturekit.metrics import f1_score, roc_auc_score
"""
PEER = """
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, roc_auc_score
from sklearn.tree import DecisionTreeClassifier
"""
TIMED = "import time\nstart = time.process_time()\n{}\nprint(time.process_time() - start)"


def rows() -> Iterator[Row]:
    ours, peer = best_times(partial(_seconds, OURS), partial(_seconds, PEER))
    details = f"{1000 * ours:.0f} ms against {1000 * peer:.0f} ms"
    yield Row("Importing models and metrics", ours / peer, 0.15, details=details)


def _seconds(imports: str) -> float:
    printed = subprocess.check_output(
        [sys.executable, "-c", TIMED.format(imports)],
        cwd=Path(__file__).parents[1],
        env=os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
    )
    return float(printed)
