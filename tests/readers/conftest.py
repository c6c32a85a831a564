import pytest


@pytest.fixture
def write(tmp_path):
    """Save text or bytes exactly as given, and return the path."""

    def save(content, name="rows.csv"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save
