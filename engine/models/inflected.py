"""The masked models of German, French and Spanish, which split most inflected words in pieces."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy.special import log_softmax

from engine.models.checkpoint import Checkpoint
from engine.models.encoder import Floats
from engine.models.masked import Blank, MaskedModel, masked_model

GBERT = Checkpoint(
    "deepset/gbert-base", "d50cb1df9660ff2de1af8a5362d322b3d5a1a28a", tokens="vocab.txt"
)
XLM_ROBERTA = Checkpoint(
    "FacebookAI/xlm-roberta-base", "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089", ("fr", "es")
)
CHECKPOINTS = {"de": GBERT, "fr": XLM_ROBERTA, "es": XLM_ROBERTA}
MOST_PIECES = 3
WORD_START = "▁"


class PieceModel(MaskedModel):
    """A BERT or XLM-RoBERTa, which can also judge words of up to `MOST_PIECES` tokens."""

    _opening = ""

    def tokens_of(self, word: str) -> list[int]:
        return self._tokens(f" {word}")

    def chances(self, blank: Blank, row: Floats, words: Sequence[str]) -> Floats:
        """A word in pieces is read off as many masks, and gets the chance of its least likely one.

        That is an upper bound, so it errs towards "it fits": the safe side for an option.
        """
        found = super().chances(blank, row, words)
        split: dict[int, dict[int, list[int]]] = {}
        for at, word in enumerate(words):
            if 1 < len(pieces := self.tokens_of(word)) <= MOST_PIECES:
                split.setdefault(len(pieces), {})[at] = pieces
        for masks, group in split.items():
            by_mask = log_softmax(self._logits(self.states([blank], masks)), axis=1)
            bounds = by_mask[np.arange(masks), self._row_of_token[[*group.values()]]].min(axis=1)
            found[list(group)] = np.fmax(found[list(group)], bounds)
        return found

    def _whole_words(self, vocabulary: dict[str, int]) -> list[tuple[str, int]]:
        # BERT marks the pieces that go on with a word, not those that start one.
        start = WORD_START if WORD_START in vocabulary else ""
        return [
            (token.removeprefix(start).lower(), number)
            for token, number in vocabulary.items()
            if token.startswith(start) and token.removeprefix(start).isalnum()
        ]

    def _keep(self, tokens: list[int]) -> None:
        order = [*tokens, *sorted(set(range(len(self._head["bias"]))) - set(tokens))]
        self._row_of_token = np.argsort(order)
        super()._keep(order)

    def _tokens(self, text: str) -> list[int]:
        # XLM-RoBERTa puts a space before any text, also before the comma that follows a blank.
        tokens = super()._tokens(text.strip())
        is_spaced = tokens and self.encoder.tokenizer.id_to_token(tokens[0]) == WORD_START
        return (
            tokens[1:]
            if is_spaced and not text.startswith(" ") and not text[0].isalnum()
            else tokens
        )


@cache
def _loaded(checkpoint: Checkpoint) -> PieceModel:
    return PieceModel(checkpoint)


def piece_model(language: str) -> PieceModel:
    return _loaded(CHECKPOINTS[language])


def model_for(language: str) -> MaskedModel:
    return masked_model() if language == "en" else piece_model(language)
