"""Turn a downloaded checkpoint into an 8-bit encoder.

CTranslate2's own converter needs torch, which is several gigabytes from PyPI. This runs as a
process of its own, so that the full weights never stay in the caller's memory.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
import numpy as np
from ctranslate2 import specs
from ctranslate2.specs.common_spec import EmbeddingsMerge
from ctranslate2.specs.transformer_spec import TransformerEncoderModelSpec
from safetensors.numpy import save_file

from engine.models.adapt import adapt
from engine.models.packed import Packed
from engine.models.pretrained import PLACES, TYPES, WORDS, Pretrained
from engine.models.prune import prune

HEADS = ("lm_head.bias", "lm_head.dense.", "lm_head.layer_norm.", "classifier.")


@click.command()
@click.argument("checkpoint", type=Path)
@click.argument("folder", type=Path)
@click.option("--language", "languages", multiple=True)
@click.option("--adapter", type=Path)
def convert(checkpoint: Path, folder: Path, languages: Sequence[str], adapter: Path | None) -> None:
    model = Pretrained.read(checkpoint)
    if languages:
        prune(model, languages)
    if adapter:
        adapt(model, adapter)
    model.tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    # The head comes first, because rounding the encoder overwrites the words' vectors.
    save_file(_head(model), folder / "head.safetensors")
    encoder = _encoder(model)
    encoder.validate()
    encoder.optimize("int8")
    (folder / "encoder").mkdir()
    encoder.save(str(folder / "encoder"))


def _head(model: Pretrained) -> dict[str, np.ndarray]:
    """CTranslate2 has no output layers. They run in numpy, on one token each."""
    head: dict[str, np.ndarray] = {n: t for n, t in model.weights.items() if n.startswith(HEADS)}
    if "lm_head.bias" in head:
        decoder = Packed.of(model.weights[WORDS], np.int16)
        head |= {"lm_head.numbers": decoder.numbers, "lm_head.scales": decoder.scales}
    return head


def _encoder(model: Pretrained) -> Any:
    config, weights = model.config, model.weights

    def fill_linear(part: Any, *names: str) -> None:
        part.weight = np.concatenate([weights.pop(f"{name}.weight") for name in names])
        part.bias = np.concatenate([weights.pop(f"{name}.bias") for name in names])

    def fill_norm(part: Any, name: str) -> None:
        part.gamma, part.beta = (weights[f"{name}.LayerNorm.{end}"] for end in ("weight", "bias"))

    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
        num_source_embeddings=2,
        embeddings_merge=EmbeddingsMerge.ADD,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight, encoder.embeddings[1].weight = weights[WORDS], weights[TYPES]
    encoder.position_encodings.encodings = weights[PLACES]
    fill_norm(encoder.layernorm_embedding, "embeddings")
    for number, layer in enumerate(encoder.layer):
        own, attention = f"encoder.layer.{number}", layer.self_attention
        asking = (f"{own}.attention.self.{part}" for part in ("query", "key", "value"))
        fill_linear(attention.linear[0], *asking)
        fill_linear(attention.linear[1], f"{own}.attention.output.dense")
        fill_norm(attention.layer_norm, f"{own}.attention.output")
        fill_linear(layer.ffn.linear_0, f"{own}.intermediate.dense")
        fill_linear(layer.ffn.linear_1, f"{own}.output.dense")
        fill_norm(layer.ffn.layer_norm, f"{own}.output")

    whole = TransformerEncoderModelSpec(encoder)
    whole.config.layer_norm_epsilon = config.get("layer_norm_eps", 1e-12)
    # It demands names for the tokens, but is only ever given their numbers.
    whole.register_vocabulary(list(map(str, range(len(weights[WORDS])))))
    return whole


if __name__ == "__main__":
    convert()
