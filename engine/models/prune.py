"""Cut XLM-RoBERTa down to the tokens that a few languages use.

Two thirds of the model, and nearly all of its tokenizer, serve a hundred other languages.
"""

import json
from collections.abc import Sequence
from pathlib import Path
from shutil import copyfile

from safetensors.numpy import load_file, save_file
from tokenizers import Tokenizer
from wordfreq import top_n_list

WORDS_PER_LANGUAGE = 60_000


def prune(checkpoint: Path, folder: Path, languages: Sequence[str]) -> None:
    described = json.loads((checkpoint / "tokenizer.json").read_text("utf-8"))
    tokenizer = Tokenizer.from_file(str(checkpoint / "tokenizer.json"))
    words = [word for code in languages for word in top_n_list(code, WORDS_PER_LANGUAGE)]
    spellings = [text for word in words for text in (word, word.capitalize(), f"l'{word}")]
    used = {number for found in tokenizer.encode_batch(spellings) for number in found.ids}
    used |= {token["id"] for token in described["added_tokens"]}
    pieces = described["model"]["vocab"]
    kept = [n for n, (piece, _) in enumerate(pieces) if n in used or _is_sign_or_figure(piece)]

    described["model"]["vocab"] = [pieces[number] for number in kept]
    for token in described["added_tokens"]:
        token["id"] = kept.index(token["id"])
    (folder / "tokenizer.json").write_text(json.dumps(described), "utf-8")
    config = json.loads((checkpoint / "config.json").read_text("utf-8"))
    (folder / "config.json").write_text(json.dumps(config | {"vocab_size": len(kept)}), "utf-8")
    copyfile(checkpoint / "tokenizer_config.json", folder / "tokenizer_config.json")
    weights = {
        name: tensor[kept] if len(tensor) == len(pieces) else tensor
        for name, tensor in load_file(checkpoint / "model.safetensors").items()
    }
    save_file(weights, folder / "model.safetensors", {"format": "pt"})


def _is_sign_or_figure(piece: str) -> bool:
    text = piece.removeprefix("▁")
    is_latin = all(character < "ɐ" or "\u2000" <= character <= "₿" for character in text)
    return is_latin and (len(text) == 1 or not any(map(str.isalpha, text)))
