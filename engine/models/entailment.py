"""Whether one sentence follows from another, by a natural-language-inference model."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from safetensors.numpy import load_file
from scipy.special import log_softmax

from engine.models.encoder import Checkpoint, Encoder, Floats

NLI = Checkpoint("cross-encoder/nli-MiniLM2-L6-H768", "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d")
VERDICTS = ("contradiction", "entailment", "neutral")
MOST_TOKENS = 128


class Entailment:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self.encoder = Encoder(checkpoint)
        self.encoder.tokenizer.enable_truncation(MOST_TOKENS)
        self._head = load_file(self.encoder.folder / "head.safetensors")

    def judge(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        """Log-probabilities of VERDICTS for each premise and hypothesis."""
        tokens = [self.encoder.tokenizer.encode(*pair).ids for pair in pairs]
        hidden = self.encoder.read(tokens, lambda _, states: states[0])
        hidden = np.tanh(self._layer("dense", hidden))
        verdicts: Floats = log_softmax(self._layer("out_proj", hidden), axis=1)
        return verdicts

    def _layer(self, name: str, inputs: Floats) -> Floats:
        weight, bias = (self._head[f"classifier.{name}.{part}"] for part in ("weight", "bias"))
        outputs: Floats = inputs @ weight.T + bias
        return outputs


@cache
def entailment() -> Entailment:
    return Entailment(NLI)
