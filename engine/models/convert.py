"""Turn a downloaded checkpoint into an 8-bit encoder: `python -m engine.models.convert IN OUT`.

This runs as a process of its own, so that torch never stays in the caller's memory.
"""

import shutil
import sys
from pathlib import Path

from ctranslate2.converters import TransformersConverter
from safetensors import safe_open
from safetensors.numpy import save_file

HEADS = ("lm_head.", "classifier.")
WORD_VECTORS = "roberta.embeddings.word_embeddings.weight"


def convert(checkpoint: Path, folder: Path) -> None:
    TransformersConverter(str(checkpoint)).convert(str(folder / "encoder"), quantization="int8")
    shutil.copyfile(checkpoint / "tokenizer.json", folder / "tokenizer.json")
    # CTranslate2 keeps only the encoder. The output layers run in numpy, on one token each.
    with safe_open(checkpoint / "model.safetensors", "numpy") as weights:
        names = weights.keys()
        head = {name: weights.get_tensor(name) for name in names if name.startswith(HEADS)}
        if "lm_head.bias" in head:
            head["lm_head.decoder.weight"] = weights.get_tensor(WORD_VECTORS)
    save_file(head, folder / "head.safetensors")


if __name__ == "__main__":
    convert(Path(sys.argv[1]), Path(sys.argv[2]))
