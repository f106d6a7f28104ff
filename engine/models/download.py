"""Fetch a model's files from Hugging Face, going on where an interrupted run stopped.

`snapshot_download` starts a file afresh in each process, and a school's line may never manage
a gigabyte in one go.
"""

import hashlib
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from engine.cache import cache_folder
from engine.errors import SetupError

UNFINISHED = ".partial"
SHA256 = re.compile("[0-9a-f]{64}")


@contextmanager
def downloaded(repository: str, revision: str, files: Sequence[str]) -> Iterator[Path]:
    """A folder with `files`, which nothing removes until the block ends."""
    folder = _downloads() / f"{repository.replace('/', '--')}-{revision[:8]}"
    folder.mkdir(parents=True, exist_ok=True)
    with _lock(folder):
        folder.mkdir(exist_ok=True)  # It may have been forgotten during the wait.
        if missing := [name for name in files if not (folder / name).exists()]:
            print(f"Downloading {repository}", file=sys.stderr)
        for name in missing:
            _fetch(repository, revision, folder / name)
        yield folder


def forget_downloads() -> None:
    """Free the disk of finished downloads. Only their converted models are used."""
    for folder in _downloads().glob("*/"):
        with suppress(Timeout), _lock(folder).acquire(blocking=False):
            if not any(folder.glob(f"*{UNFINISHED}")):
                shutil.rmtree(folder)


def _downloads() -> Path:
    return cache_folder() / "downloads"


def _lock(folder: Path) -> FileLock:
    return FileLock(folder.with_name(f"{folder.name}.lock"))


def _fetch(repository: str, revision: str, target: Path) -> None:
    from huggingface_hub import get_hf_file_metadata, hf_hub_url
    from huggingface_hub.file_download import http_get

    url = hf_hub_url(repository, target.name, revision=revision)
    partial = target.with_name(target.name + UNFINISHED)
    try:
        about = get_hf_file_metadata(url)
        with partial.open("ab") as file:
            http_get(
                url,
                file,
                resume_size=file.tell(),
                expected_size=about.size,
                displayed_filename=target.name,
            )
    except Exception as error:  # The hub's HTTP client has errors of its own.
        cause = getattr(error, "strerror", None) or type(error).__name__
        raise SetupError(
            f"Could not download {repository} ({cause}): check the connection to huggingface.co "
            "and the free disk space, then run `clozebot setup`, which goes on where this stopped."
        ) from error
    # The hub tags a large file with its hash.
    if SHA256.fullmatch(about.etag or "") and _hash(partial) != about.etag:
        partial.unlink()
        raise SetupError(f"{repository} arrived damaged: run `clozebot setup` to fetch it again.")
    partial.rename(target)


def _hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
