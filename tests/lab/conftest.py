import pytest

from lecturekit import lab


@pytest.fixture
def read(tmp_path):
    def read(content, **settings):
        path = tmp_path / f"моя таблица.{'xlsx' if content[:2] == b'PK' else 'csv'}"
        path.write_bytes(content)
        return lab.read(**{"path": path, "target": "buys", "pos_label": "yes"} | settings)

    return read
