import matplotlib
import pytest
from hypothesis import settings

import lecturekit

matplotlib.use("Agg")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def fresh_display_state():
    yield
    import matplotlib.pyplot as plt

    plt.close("all")
    lecturekit.set_language("en")
