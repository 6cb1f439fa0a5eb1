"""The course's algorithms as the lessons write them: no input checks, and no tricks for speed.

There is one module for each chapter, to be read from top to bottom. Tests hold the estimators and
the metrics of the other parts to them.
"""

from lecturekit.plain import ensembles, logistic, metrics, trees

__all__ = ["ensembles", "logistic", "metrics", "trees"]
