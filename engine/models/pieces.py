"""A unigram tokenizer whose vocabulary stays on disk.

`tokenizers` takes 250 MB to hold the multilingual embedder's 250,000 pieces; this takes 4 MB.
"""

import json
from pathlib import Path

from marisa_trie import RecordTrie
from tokenizers import Tokenizer

from engine.cache import built_once

RECORD = "<Id"  # A piece's number and its log-probability.
UNKNOWN_PENALTY = 10  # As in SentencePiece.
LONGEST_PIECE = 16


class Pieces:
    def __init__(self, model: Path) -> None:
        folder = built_once(f"{model.name}-pieces", lambda folder: _build(model, folder))
        self._rules = Tokenizer.from_file(str(folder / "rules.json"))
        self._pieces = RecordTrie(RECORD).mmap(str(folder / "pieces.marisa"))
        self._start, self._end = self._pieces["<s>"][0][0], self._pieces["</s>"][0][0]
        self._unknown: tuple[int, float] = tuple(json.loads((folder / "unknown.json").read_text()))

    def encode(self, text: str, most: int) -> list[int]:
        """At most `most` tokens, with the marks of start and end."""
        words = self._rules.pre_tokenizer.pre_tokenize_str(
            self._rules.normalizer.normalize_str(text)
        )
        tokens = [token for word, _ in words[:most] for token in self._likeliest(word)]
        return [self._start, *tokens[: most - 2], self._end]

    def _likeliest(self, word: str) -> list[int]:
        """Viterbi's search. `best[n]` is the score, last cut and last token of `word[:n]`."""
        best: dict[int, tuple[float, int, int]] = {0: (0, 0, 0)}
        for start, letter in enumerate(word):
            starting = self._pieces.prefixes(word[start : start + LONGEST_PIECE])
            known = {piece: self._pieces[piece][0] for piece in starting}
            for piece, (token, score) in ({letter: self._unknown} | known).items():
                end, total = start + len(piece), best[start][0] + score
                if end not in best or total > best[end][0]:
                    best[end] = (total, start, token)
        tokens: list[int] = []
        end = len(word)
        while end:
            _, end, token = best[end]
            if token != self._unknown[0] or tokens[-1:] != [token]:  # A run of unknowns is one.
                tokens.append(token)
        return tokens[::-1]


def _build(model: Path, folder: Path) -> None:
    described = json.loads((model / "tokenizer.json").read_text("utf-8"))
    pieces, unknown = described["model"]["vocab"], described["model"]["unk_id"]
    records = ((piece, (token, score)) for token, (piece, score) in enumerate(pieces))
    RecordTrie(RECORD, records).save(str(folder / "pieces.marisa"))
    lowest = min(score for _, score in pieces)
    (folder / "unknown.json").write_text(json.dumps([unknown, lowest - UNKNOWN_PENALTY]))
    described["model"]["vocab"], described["added_tokens"] = pieces[: unknown + 1], []
    (folder / "rules.json").write_text(json.dumps(described), "utf-8")
