"""Is there a direction in which some margins grow and none shrinks?

Then the unpenalised loss falls for ever along it, and no finite weights are best.
"""

import numpy as np

from lecturekit._checks import Floats
from lecturekit.linear._hessian import nonzero, principal_axes

NOISE = 1e-10


def is_separable(Z: Floats, w: Floats) -> bool:
    """Look for that direction in ``w``, weights that have long been running along it.

    Objects on the wrong side of a candidate must lie exactly on the separating plane. Pin them
    there, keep the part of ``w`` that leaves their margins at zero, and look again.
    """
    pinned = Z @ w <= 0
    if not pinned.any():
        return True
    while not pinned.all():
        rows = Z[pinned]
        size = nonzero(np.abs(rows).max(axis=0))
        _, axes = principal_axes(np.linalg.qr(rows / size, mode="r"))
        if len(axes) == len(w):
            return False
        direction = w * size - (axes @ (w * size)) @ axes
        margins = Z @ (direction / size)
        noise = NOISE * np.abs(w * size).max() * (np.abs(Z) @ (1 / size))
        wrong = ~pinned & (margins < -noise)
        if not wrong.any():
            return bool((margins > noise).any())
        pinned |= wrong
    return False
