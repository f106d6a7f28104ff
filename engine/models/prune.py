"""Cut XLM-RoBERTa down to the tokens that a few languages use.

Two thirds of the model, and nearly all of its tokenizer, serve a hundred other languages.
"""

import json
from collections.abc import Sequence

from tokenizers import Tokenizer
from wordfreq import top_n_list

from engine.models.pretrained import Pretrained

WORDS_PER_LANGUAGE = 60_000


def prune(model: Pretrained, languages: Sequence[str]) -> None:
    described = json.loads(model.tokenizer.to_str())
    words = [word for code in languages for word in top_n_list(code, WORDS_PER_LANGUAGE)]
    spellings = [text for word in words for text in (word, word.capitalize(), f"l'{word}")]
    used = {
        number for found in model.tokenizer.encode_batch_fast(spellings) for number in found.ids
    }
    used |= {token["id"] for token in described["added_tokens"]}
    pieces = described["model"]["vocab"]
    kept = [n for n, (piece, _) in enumerate(pieces) if n in used or _is_sign_or_figure(piece)]

    described["model"]["vocab"] = [pieces[number] for number in kept]
    for token in described["added_tokens"]:
        token["id"] = kept.index(token["id"])
    model.tokenizer = Tokenizer.from_str(json.dumps(described))
    model.weights = {
        name: tensor[kept] if len(tensor) == len(pieces) else tensor
        for name, tensor in model.weights.items()
    }


def _is_sign_or_figure(piece: str) -> bool:
    text = piece.removeprefix("▁")
    is_latin = all(character < "ɐ" or "\u2000" <= character <= "₿" for character in text)
    return is_latin and (len(text) == 1 or not any(map(str.isalpha, text)))
