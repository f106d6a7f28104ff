"""A pretrained model on Hugging Face, and its converted copy in the cache."""

import hashlib
import subprocess
import sys
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from engine.cache import built_once
from engine.errors import SetupError
from engine.models.download import downloaded

LAYOUT = "1"  # Of a converted folder.


@dataclass(frozen=True)
class Checkpoint:
    """The revision is pinned because the shipped trees were fitted to the model's outputs."""

    repository: str
    revision: str
    languages: tuple[str, ...] = ()  # If given, only their tokens are kept.
    adapter: Path | None = None  # If given, it makes the model a proofreader.
    tokens: str = "tokenizer.json"  # An old BERT has only "vocab.txt".

    @property
    def name(self) -> str:
        parts = [self.repository.split("/")[1], self.revision[:8], *self.languages]
        if self.adapter:
            parts.append(hashlib.sha256(self.adapter.read_bytes()).hexdigest()[:8])
        return "-".join([*parts, LAYOUT])

    def folder(self) -> Path:
        """The converted model, downloaded on first use and read without the network after."""
        return built_once(self.name, self._convert)

    def downloaded(self) -> AbstractContextManager[Path]:
        files = ["config.json", self.tokens, "model.safetensors"]
        return downloaded(self.repository, self.revision, files)

    def _convert(self, folder: Path) -> None:
        with self.downloaded() as download:
            print(f"Converting {self.repository}", file=sys.stderr)
            command = [sys.executable, "-P", "-m", "engine.models.convert", download, folder]
            command += [f"--language={language}" for language in self.languages]
            command += [f"--adapter={self.adapter}"] if self.adapter else []
            run = subprocess.run(list(map(str, command)), capture_output=True, text=True)
        if run.returncode:
            cause = run.stderr.strip().rpartition("\n")[2] or "the process was killed"
            raise SetupError(
                f"Could not convert {self.repository} ({cause}): free 2 GB of memory and disk, "
                "then run `clozebot setup`."
            )
