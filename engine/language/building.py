"""Build a word index in a process of its own."""

import subprocess
import sys
from pathlib import Path

from engine.errors import SetupError


def build_apart(module: str, language: str, target: Path) -> None:
    """The sources take hundreds of megabytes, which a process never quite gives back."""
    if subprocess.call([sys.executable, "-P", "-m", module, language, target]):
        raise SetupError("Could not build a word index: free 1 GB of memory and try again.")
