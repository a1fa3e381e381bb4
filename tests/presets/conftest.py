import pytest

from presets import load_preset


@pytest.fixture
def load(tmp_path):
    """Save text or bytes as a preset file, and load it."""

    def saved_and_loaded(content, name="mine.toml"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_preset(str(path))

    return saved_and_loaded
