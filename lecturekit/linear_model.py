"""`lecturekit.linear` under the name that it has in scikit-learn."""

from lecturekit.linear import LogisticRegression

__all__ = ["LogisticRegression"]
