from pathlib import Path

import pytest

from engine.distractors.generator import Generator


@pytest.fixture(scope="package")
def generator():
    return Generator.load()


@pytest.fixture(scope="package")
def texts():
    return Path(__file__).parent / "texts"
