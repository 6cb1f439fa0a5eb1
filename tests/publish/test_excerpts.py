"""The search's plain text says what the page says."""

import pytest

from lecturekit.publish._search import _plain


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        (r"The label, $\pm 1$, times the **score**.", "The label, ±1, times the score."),
        (r"$[M \le 0]$ and $|w|$", "[M ≤ 0] and |w|"),
        (r"If $a<b$ then $c>d$", "If a < b then c > d"),
        (r"$\ln(1 + e^{-M_i})$", "ln (1+e^(−Mᵢ))"),
        (r"It is $$\frac{a + b}{2c}.$$", "It is ((a+b)/(2c))."),
        (r"$\sqrt{x + 1} \cdot 10^2$", "√(x+1) ·10²"),
        (r"$\bar y \ne \hat y$", "y\u0304 ≠ y\u0302"),
        (r"$$\begin{aligned} a &= b \\ &= c \\ -d &= e \end{aligned}$$", "a = b = c; −d = e"),
        (r"$x^$ is unfinished", "x^ is unfinished"),
        ("`w ** 2 < x[0]`, 2 * 3 < 7 or 5 > 4", "w ** 2 < x[0], 2 * 3 < 7 or 5 > 4"),
        ("> See [the $F_1$ score](a.ipynb#b)<br>", "See the F₁ score"),
        ("- 5 apples\n- 6 pears", "• 5 apples • 6 pears"),
        ("| a | b |\n|---|--:|\n| 1 | 2 |", "a | b; 1 | 2;"),
    ],
)
def test_signs_and_meaning_survive(markdown, text):
    assert _plain(markdown).replace("\N{NO-BREAK SPACE}", " ") == text
