"""A downloaded BERT or RoBERTa in memory, with the same names for the weights of both."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from safetensors.numpy import load_file
from tokenizers import BertWordPieceTokenizer, Tokenizer

from engine.models.encoder import Floats

WORDS = "embeddings.word_embeddings.weight"
PLACES = "embeddings.position_embeddings.weight"
TYPES = "embeddings.token_type_embeddings.weight"
ROBERTA_FIRST_PLACE = 2  # It keeps two rows of its table of places for padding.
RENAMED = {
    "roberta.": "",
    "bert.": "",
    "gamma": "weight",
    "beta": "bias",
    "cls.predictions.transform.LayerNorm.": "lm_head.layer_norm.",
    "cls.predictions.transform.": "lm_head.",
    "cls.predictions.": "lm_head.",
}


@dataclass
class Pretrained:
    config: dict[str, Any]
    weights: dict[str, Floats]
    tokenizer: Tokenizer

    @classmethod
    def read(cls, folder: Path) -> Self:
        config = json.loads((folder / "config.json").read_text("utf-8"))
        stored = load_file(folder / "model.safetensors")
        weights = {_renamed(name): tensor for name, tensor in stored.items()}
        if "roberta" in config.get("model_type", ""):
            weights[PLACES] = weights[PLACES][ROBERTA_FIRST_PLACE:]
        if (folder / "vocab.txt").exists():
            cased = BertWordPieceTokenizer(
                str(folder / "vocab.txt"), lowercase=False, strip_accents=False
            )
            return cls(config, weights, Tokenizer.from_str(cased.to_str()))
        return cls(config, weights, Tokenizer.from_file(str(folder / "tokenizer.json")))


def _renamed(name: str) -> str:
    for theirs, ours in RENAMED.items():
        name = name.replace(theirs, ours)
    return name
