import pytest

from lecturekit import DecisionTreeClassifier, LogisticRegression


@pytest.fixture(params=[LogisticRegression, DecisionTreeClassifier])
def model(request):
    return request.param()
