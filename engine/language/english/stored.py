"""A large table that is mapped from the cache, so that it costs neither a load nor memory."""

import json
from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from marisa_trie import BytesTrie

from engine.cache import built_once

_FILE = "table.marisa"


class StoredTable:
    """`rows` is called once ever, and its values must suit JSON. Change `name` if they change."""

    def __init__(self, name: str, rows: Callable[[], Mapping[str, Any]]) -> None:
        self._name, self._rows = name, rows

    def get(self, word: str, default: Any = None) -> Any:
        found = self._index.get(word.encode(errors="replace").decode())
        return json.loads(found[0]) if found else default

    @cached_property
    def _index(self) -> BytesTrie:
        return BytesTrie().mmap(str(built_once(self._name, self._build) / _FILE))

    def _build(self, folder: Path) -> None:
        rows = ((word, json.dumps(value).encode()) for word, value in self._rows().items())
        BytesTrie(rows).save(str(folder / _FILE))
