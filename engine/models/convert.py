"""Turn a downloaded checkpoint into an 8-bit encoder.

It runs as a process of its own, so that torch never stays in the caller's memory.
"""

import json
from collections.abc import Sequence
from pathlib import Path
from shutil import copyfile, copytree
from tempfile import TemporaryDirectory

import click
from ctranslate2.converters import TransformersConverter
from safetensors import safe_open
from safetensors.numpy import save_file
from transformers import AutoTokenizer

from engine.models.adapt import adapt
from engine.models.prune import prune

HEADS = ("lm_head.", "classifier.")
WORD_VECTORS = "embeddings.word_embeddings.weight"
# BERT has RoBERTa's output layers under other names.
BERT_NAMES = {
    "cls.predictions.": "lm_head.",
    "transform.": "",
    "LayerNorm.": "layer_norm.",
    "gamma": "weight",
    "beta": "bias",
}


@click.command()
@click.argument("checkpoint", type=Path)
@click.argument("folder", type=Path)
@click.option("--language", "languages", multiple=True)
@click.option("--adapter", type=Path)
def prepare_and_convert(
    checkpoint: Path, folder: Path, languages: Sequence[str], adapter: Path | None
) -> None:
    config = json.loads((checkpoint / "config.json").read_text("utf-8"))
    with TemporaryDirectory(dir=folder) as temporary:
        copy = Path(temporary)
        if languages:
            prune(checkpoint, copy, languages)
        elif "model_type" not in config:  # A BERT from before that field, and tokenizer.json.
            copytree(checkpoint, copy, copy_function=copyfile, dirs_exist_ok=True)
            (copy / "config.json").write_text(json.dumps(config | {"model_type": "bert"}), "utf-8")
            AutoTokenizer.from_pretrained(copy).save_pretrained(copy)
        else:
            copy = checkpoint
        if adapter:
            adapt(copy, adapter, copy := Path(temporary) / "adapted")
        convert(copy, folder)


def convert(checkpoint: Path, folder: Path) -> None:
    TransformersConverter(str(checkpoint)).convert(str(folder / "encoder"), quantization="int8")
    copyfile(checkpoint / "tokenizer.json", folder / "tokenizer.json")
    # CTranslate2 keeps only the encoder. The output layers run in numpy, on one token each.
    with safe_open(checkpoint / "model.safetensors", "numpy") as weights:
        stored = weights.keys()
        names = {_as_in_roberta(name): name for name in stored}
        head = {name: weights.get_tensor(names[name]) for name in names if name.startswith(HEADS)}
        if "lm_head.bias" in head:
            (vectors,) = (name for name in stored if name.endswith(WORD_VECTORS))
            head["lm_head.decoder.weight"] = weights.get_tensor(vectors)
    save_file(head, folder / "head.safetensors")


def _as_in_roberta(name: str) -> str:
    for theirs, ours in BERT_NAMES.items():
        name = name.replace(theirs, ours)
    return name


if __name__ == "__main__":
    prepare_and_convert()
