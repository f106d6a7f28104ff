"""The user's cache folder, for what is too large to ship and is built once."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path


def cache_folder() -> Path:
    return Path(os.environ.get("CLOZEBOT_CACHE_DIR") or user_cache_path("clozebot"))


def built_once(name: str, build: Callable[[Path], None]) -> Path:
    """Return the cache's folder `name`, which `build` fills if it is not there yet.

    The folder appears whole or not at all. Change `name` whenever its content changes.
    """
    folder = cache_folder() / name
    if folder.exists():
        return folder
    folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(folder.with_name(f"{name}.lock")):
        if not folder.exists():
            partial = folder.with_name(f"{name}.partial")
            shutil.rmtree(partial, ignore_errors=True)
            partial.mkdir(mode=0o700)
            build(partial)
            partial.rename(folder)
    return folder
