"""The models that this installation has learned, and which of them serves.

A version is a numbered folder that never changes. One small file names the version that serves,
and it is replaced in a single step once the folder is whole. So a run that is killed at any
moment leaves the old model serving.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from enum import StrEnum, auto
from functools import cache
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from engine.errors import InputError, SetupError

SHIPPED = 0
FORMAT = 1  # of the two kinds of record
ABOUT, STATE = "about.json", "state.json"

Record = TypeVar("Record")


class Model(StrEnum):
    RANKER = auto()  # with its gate
    GRADER = auto()


_TRAINED = {Model.RANKER: "distractors/trained", Model.GRADER: "grading/meaning/trained"}


@dataclass(frozen=True)
class Version:
    number: int
    replaced: int  # the version that served before it
    base: str  # a digest of the shipped model, whose trees it continues
    made_at: str
    report: list[str]


@dataclass(frozen=True)
class State:
    serving: int = SHIPPED
    tried: str = ""  # a digest of the evidence of the last run
    paused: bool = False  # by a rollback, which the worker must not undo


def models_folder() -> Path:
    return Path(os.environ.get("CLOZEBOT_MODELS_DIR") or user_data_path("clozebot") / "models")


@cache
def _base(model: Model) -> str:
    files = sorted((Path(__file__).parent / _TRAINED[model]).iterdir())
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:16]


def _written(record: Version | State) -> str:
    return json.dumps({"format": FORMAT, **asdict(record)}, indent=1) + "\n"


def _flush(file: Path) -> None:
    with file.open("ab") as stream:
        os.fsync(stream.fileno())


class Versions:
    def __init__(self, model: Model) -> None:
        self.model = model
        self._home = models_folder() / model

    @property
    def state(self) -> State:
        path = self._home / STATE
        return self._read(State, path) if path.exists() else State()

    def all(self) -> list[Version]:
        found = (self._read(Version, path) for path in self._home.glob(f"[0-9]*/{ABOUT}"))
        return sorted(found, key=lambda version: version.number)

    def is_usable(self, version: Version) -> bool:
        """An upgrade may change what the features mean, and with it what was learned."""
        return version.base == _base(self.model)

    def serving(self) -> int:
        number = self.state.serving
        if number == SHIPPED:
            return SHIPPED
        version = self._read(Version, self._home / str(number) / ABOUT)
        return number if self.is_usable(version) else SHIPPED

    def serving_folder(self) -> Path | None:
        """None while the shipped model serves."""
        number = self.serving()
        return None if number == SHIPPED else self._home / str(number)

    def digest(self, evidence: object) -> str:
        return hashlib.sha256(f"{_base(self.model)} {evidence!r}".encode()).hexdigest()

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold this for any change. The system frees it when its process dies."""
        try:
            self._home.mkdir(mode=0o700, parents=True, exist_ok=True)
            held = FileLock(self._home / "lock", blocking=False).acquire()
        except Timeout:
            raise InputError(f"The {self.model} is being trained: try again later.") from None
        except OSError as error:
            raise SetupError(
                f"Cannot write to {self._home} ({error.strerror}): set CLOZEBOT_MODELS_DIR."
            ) from error
        with held:
            yield

    def add(self, write: Callable[[Path], None], report: list[str], now: datetime) -> int:
        """Let `write` fill a new version's folder, and serve it from then on."""
        number = 1 + max((version.number for version in self.all()), default=SHIPPED)
        made_at = now.isoformat(timespec="seconds")
        version = Version(number, self.serving(), _base(self.model), made_at, report)
        partial = self._home / "partial"
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir()
        write(partial)
        (partial / ABOUT).write_text(_written(version), "utf-8")
        for file in partial.iterdir():
            _flush(file)
        partial.rename(self._home / str(number))
        self.record(replace(self.state, serving=number))
        return number

    def roll_back(self, to: int | None = None) -> int:
        """Serve version `to`, or else the one that served before the present one."""
        with self.locked():
            versions = {v.number: v for v in self.all() if self.is_usable(v)}
            if to is None:
                if self.serving() == SHIPPED:
                    raise InputError(f"The shipped {self.model} serves already.")
                to = versions[self.serving()].replaced
            if to != SHIPPED and to not in versions:
                raise InputError(f"There is no usable {self.model} {to}: see `clozebot models`.")
            self.record(State(serving=to, paused=True))
        return to

    def record(self, state: State) -> None:
        draft = self._home / f"{STATE}.new"
        draft.write_text(_written(state), "utf-8")
        _flush(draft)
        draft.replace(self._home / STATE)

    def _read(self, kind: type[Record], path: Path) -> Record:
        try:
            fields = dict(json.loads(path.read_bytes()))
            if fields.pop("format", FORMAT) > FORMAT:
                raise SetupError(
                    f"{path} is from a newer clozebot: upgrade clozebot, or move {self._home} "
                    "aside to use the shipped model."
                )
            return kind(**fields)
        except (OSError, ValueError, TypeError) as error:
            raise SetupError(
                f"{path} is missing or damaged: delete {self._home} to use the shipped model."
            ) from error
