"""The lowest versions that pyproject.toml allows must work."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
REQUIRED = [Requirement(text) for text in (*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["video"])]
BROKEN = {
    "av": "16.1",  # gives our MP4 wrong colours, and 14 cannot write it
    "msgspec": "0.20",  # its ValidationError is no ValueError
}


@pytest.mark.parametrize(("name", "version"), BROKEN.items())
def test_a_version_that_is_known_to_fail_is_not_allowed(name, version):
    (requirement,) = (requirement for requirement in REQUIRED if requirement.name == name)
    assert version not in requirement.specifier
