import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from lecturekit.linear import logistic_gradient, logistic_loss, logit, margin, odds, sigmoid

SCORES = [-700, -100, -37, -5, -1e-10, 0, 1e-10, 0.5, 5, 37, 100, 700]
LARGEST = np.finfo(float).max


def test_sigmoid_and_loss_are_exact_far_into_both_tails():
    with mpmath.workdps(50):
        probabilities = [float(1 / (1 + mpmath.exp(-z))) for z in SCORES]
        losses = [float(mpmath.log1p(mpmath.exp(-z))) for z in SCORES]
    assert_allclose(sigmoid(SCORES), probabilities, rtol=1e-14)
    assert_allclose(logistic_loss(SCORES), losses, rtol=1e-14)


@pytest.mark.parametrize("huge", [800, 1e30, LARGEST, np.inf])
def test_huge_scores_do_not_overflow(huge):
    assert_array_equal(sigmoid([-huge, 0, huge]), [0, 0.5, 1])
    assert_allclose(logistic_loss([-huge, 0, huge]), [huge, np.log(2), 0], rtol=1e-15)


@pytest.mark.parametrize("dtype", [np.int8, np.uint8, np.float16, np.float32])
def test_small_types_are_computed_in_float64(dtype):
    z = np.array([0, 1, 127], dtype=dtype)
    assert_allclose(sigmoid(z), 1 / (1 + np.exp([0, -1, -127])), rtol=1e-15)
    assert_allclose(logistic_loss(z), np.log1p(np.exp([0, -1, -127])), rtol=1e-15)


@pytest.mark.parametrize("function", [sigmoid, logistic_loss, odds, logit])
@pytest.mark.parametrize("shape", [(), (0,), (3,), (2, 3)])
def test_shapes_are_kept(function, shape):
    assert function(np.full(shape, 0.25)).shape == shape


def test_logit_undoes_sigmoid():
    z = np.linspace(-30, 10, 41)
    assert_allclose(logit(sigmoid(z)), z, atol=1e-10)
    assert_allclose(odds(sigmoid(z)), np.exp(z), rtol=1e-10)


@pytest.mark.parametrize("y", [[1, -1, -1], [1, 0, 0], [True, False, False], [[1], [0], [0]]])
def test_margin_reads_every_evident_coding(y):
    margins = margin(y, [2, -0.5, 0])
    assert_array_equal(margins, [2, 0.5, 0])
    assert not np.signbit(margins).any()


def test_gradient_matches_finite_differences(noisy):
    X, y = noisy()
    w = np.array([0.3, -1, 2, 0])

    def loss(w):
        return np.logaddexp(0, -(2 * y - 1) * (X @ w)).sum()

    differences = [(loss(w + h) - loss(w - h)) / 2e-6 for h in 1e-6 * np.eye(4)]
    assert_allclose(logistic_gradient(w, X, y), differences, rtol=1e-6)


def test_gradient_survives_scores_beyond_the_float_range():
    gradient = logistic_gradient([1e300, -1e300], [[3e10, 1e10], [1e10, 3e10]], [1, 1])
    assert_array_equal(gradient, [-1e10, -3e10])


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (sigmoid, [[np.nan]], "z has a missing value"),
        (sigmoid, [["high"]], "z must hold numbers"),
        (odds, [1.5], r"p must hold probabilities in \[0, 1\]"),
        (logit, [-0.1], r"p must hold probabilities in \[0, 1\]"),
        (logistic_loss, [None], "margins is None"),
        (margin, [[1, 2], [0, 0]], "y must hold the labels -1 and"),
        (margin, [[-1, 0, 1], [0, 0, 0]], "y must hold the labels -1 and"),
        (margin, [[1, 0], [0.5]], "y has 2, scores has 1"),
        (logistic_gradient, [[0, 0], [[1]], [1]], "w has 2 weights, but X has 1 columns"),
        (logistic_gradient, [[0], [[1]], [1, 0]], "X has 1, y has 2"),
    ],
)
def test_bad_input_is_named(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
