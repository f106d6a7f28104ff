"""How likely each word is in a blank, by a masked language model."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from safetensors import safe_open
from scipy import sparse
from scipy.special import erf, softmax

from engine.items import BLANK, Gap
from engine.models.checkpoint import Checkpoint
from engine.models.encoder import Encoder, Floats
from engine.models.packed import Packed

ROBERTA = Checkpoint("FacebookAI/roberta-base", "e2da8e2f811d1448a5b465c236feacd80ffbac7b")
WORD_START = "Ġ"
TOKENS_EACH_SIDE = 64

Blank = tuple[str, str]
"""The text before a blank and the text after it."""


def around_blank(gap: Gap) -> Blank:
    """Split the stem at its blank. A stem with no blank gets one at its end."""
    before, blank, after = gap.stem.strip().partition(BLANK)
    if not blank and before.endswith(("?", ".", "!")):
        before += " Answer:"
    after = after.lstrip("_")
    # Without a full stop the model would spend a final blank on punctuation.
    return before, after if after.endswith((*".?!\"'”’",)) else f"{after}."


def in_passage(gap: Gap) -> Blank:
    """`around_blank`, with the sentences before and after the stem."""
    before, after = around_blank(gap)
    return f"{gap.prev} {before}".lstrip(), f"{after} {gap.next}".rstrip()


def at_columns(row: Floats, columns: np.ndarray) -> Floats:
    """Look words up in a row of log-probabilities. An unknown word, in column -1, gets NaN."""
    return np.where(columns >= 0, row[columns], np.float32("nan"))


class MaskedModel:
    """`words` are the lower-case words that the model has as one token; `index` finds them."""

    # At the very start of a text, words have other tokens than those in `words`.
    _opening = "Text:"

    def __init__(self, checkpoint: Checkpoint) -> None:
        self.encoder = Encoder(checkpoint)
        vocabulary: dict[str, int] = self.encoder.tokenizer.get_vocab()
        marks = ("<s>", "<mask>", "</s>") if "<s>" in vocabulary else ("[CLS]", "[MASK]", "[SEP]")
        self._start, self._mask, self._end = (vocabulary[mark] for mark in marks)
        spelled = sorted(self._whole_words(vocabulary))
        self.words = list(dict.fromkeys(word for word, _ in spelled))
        self.index = {word: column for column, word in enumerate(self.words)}
        tokens = [number for _, number in spelled]
        columns = [self.index[word] for word, _ in spelled]
        self._join_cases = sparse.csr_array(
            (np.ones(len(tokens), np.float32), (columns, range(len(tokens))))
        )
        with safe_open(self.encoder.folder / "head.safetensors", "numpy") as head:
            names = head.keys()
            self._head = {name.removeprefix("lm_head."): head.get_tensor(name) for name in names}
        self._keep(tokens)
        # Tokens are numbered by frequency, so a word's first is its usual spelling.
        self._usual_token = np.unique(columns, return_index=True)[1]

    def log_probabilities(self, gaps: Sequence[Gap]) -> Floats:
        """A row for each gap, a column for each of `words`."""
        return self.fill([in_passage(gap) for gap in gaps])

    def fill(self, blanks: Sequence[Blank]) -> Floats:
        """Log-probabilities of `words` in each blank, given that a word stands there."""
        if not blanks:
            return np.zeros((0, len(self.words)), np.float32)
        by_token = softmax(self._logits(self.states(blanks), self._join_cases.shape[1]), axis=1)
        by_word: Floats = np.log(np.stack([self._join_cases @ row for row in by_token]) + 1e-12)
        return by_word

    def chances(self, blank: Blank, row: Floats, words: Sequence[str]) -> Floats:
        """The log-probability of each of `words` in a blank with this `row`; NaN if unknown."""
        return at_columns(row, self.columns(words))

    def columns(self, words: Sequence[str]) -> np.ndarray:
        return np.array([self.index.get(word.lower(), -1) for word in words], np.intp)

    def states(self, blanks: Sequence[Blank], masks: int = 1) -> Floats:
        """The encoder's output at each blank: a row for each of its `masks` tokens."""
        texts = [
            [
                self._start,
                *self._tokens(before.strip() or self._opening)[-TOKENS_EACH_SIDE:],
                *[self._mask] * masks,
                *self._tokens(after.rstrip())[:TOKENS_EACH_SIDE],
                self._end,
            ]
            for before, after in blanks
        ]
        found = self.encoder.read(
            texts, lambda at, states: states[texts[at].index(self._mask) :][:masks]
        )
        return found.reshape(len(blanks) * masks, -1)

    def word_vectors(self, columns: Sequence[int] | np.ndarray) -> Floats:
        """The output vectors of `words`, which are alike for words that fill the same blanks."""
        return self._decoder[self._usual_token[columns]]

    def _whole_words(self, vocabulary: dict[str, int]) -> list[tuple[str, int]]:
        return [
            (token[1:].lower(), number)
            for token, number in vocabulary.items()
            if token[0] == WORD_START and token.isalnum() and token[1:].isascii() and token[1:]
        ]

    def _keep(self, tokens: list[int]) -> None:
        """Keep the output layer's rows for `tokens`, in this order."""
        self._decoder = Packed(self._head.pop("numbers"), self._head.pop("scales")).take(tokens)
        self._head["bias"] = self._head["bias"][tokens]

    def _logits(self, states: Floats, tokens: int | None = None) -> Floats:
        """The scores of the first `tokens` rows of the output layer."""
        head = self._head
        hidden = states @ head["dense.weight"].T + head["dense.bias"]
        hidden *= (1 + erf(hidden / 2**0.5)) / 2
        hidden -= hidden.mean(axis=1, keepdims=True)
        hidden /= np.sqrt(hidden.var(axis=1, keepdims=True) + 1e-5)
        hidden = hidden * head["layer_norm.weight"] + head["layer_norm.bias"]
        logits: Floats = self._decoder.products(hidden, tokens) + head["bias"][:tokens]
        return logits

    def _tokens(self, text: str) -> list[int]:
        tokens: list[int] = self.encoder.tokenizer.encode(text, add_special_tokens=False).ids
        return tokens


@cache
def masked_model() -> MaskedModel:
    return MaskedModel(ROBERTA)
