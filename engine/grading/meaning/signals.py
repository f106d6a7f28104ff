"""What the trees are told about a pair. A signal's name is "group.detail".

Likeness alone cannot tell Samstag and Sonntag from Samstag and Sonnabend. Translating can: each
text is taken to its nearest everyday words in the other languages, and those are compared.
"""

from functools import lru_cache

import numpy as np
from rapidfuzz.distance import Indel, Postfix, Prefix
from scipy import sparse
from scipy.special import softmax

from engine.distractors.thesaurus import RELATIONS, headwords, matrix, thesaurus
from engine.grading.meaning.pairs import Pair
from engine.grading.meaning.vectors import Place, space
from engine.language import LANGUAGES
from engine.language.lexicon import lexicon
from engine.language.writing import fold

Signals = dict[str, float]

TRANSLATIONS = 4
SHARPNESS = 30.0  # How much a nearer translation outweighs the next.
ENDINGS = {
    "en": (("ly",), ("ness", "ity", "ion", "ment", "ship", "ance", "ence")),
    "de": (("en", "ern", "eln"), ("lich", "ig", "isch", "bar", "sam", "los", "voll")),
    "fr": (("er", "ir", "dre", "uire", "ttre"), ("ment",), ("eux", "euse", "if", "ible", "able")),
    "es": (("ar", "er", "ir", "ír", "rse"), ("mente",), ("oso", "osa", "ico", "ica", "ble")),
}


def signals(pair: Pair) -> Signals:
    space().embed(pair.texts)
    return _likeness(pair) | _prompt(pair) | _translations(pair) | _wordnet(pair) | _spelling(pair)


def _alike(one: str, other: str) -> float:
    return float(space().place(one).vector @ space().place(other).vector)


def _likeness(pair: Pair) -> Signals:
    wanted, typed = space().place(pair.wanted_part), space().place(pair.typed_part)
    parts = _alike(pair.wanted_part, pair.typed_part)
    own = pair.language
    return {
        "likeness.whole": _alike(pair.wanted, pair.typed),
        "likeness.parts": parts,
        # A word's nearest landmark in its own language is itself.
        "likeness.lead_for_wanted": parts - float(wanted.likeness[own][1:4].mean()),
        "likeness.lead_for_typed": parts - float(typed.likeness[own][1:4].mean()),
    }


def _prompt(pair: Pair) -> Signals:
    names = ("typed", "wanted", "gain", "lead_forth", "lead_back", "lead_of_wanted")
    values = [np.nan] * len(names)
    if pair.prompts:
        prompt = max(pair.prompts, key=lambda text: _alike(text, pair.typed))
        typed, wanted = _alike(prompt, pair.typed), _alike(prompt, pair.wanted)
        theirs = _language_of(prompt, pair.language)
        values = [
            typed,
            wanted,
            typed - wanted,
            typed - float(space().place(prompt).likeness[pair.language][0]),
            typed - float(space().place(pair.typed).likeness[theirs][0]),
            wanted - float(space().place(pair.wanted).likeness[theirs][0]),
        ]
    return {f"prompt.{name}": value for name, value in zip(names, values, strict=True)}


def _language_of(text: str, answers: str) -> str:
    words = fold(text).split()
    return max(
        (code for code in LANGUAGES if code != answers),
        key=lambda code: sum(lexicon(code)[word].zipf for word in words),
    )


def _translations(pair: Pair) -> Signals:
    wanted, typed = space().place(pair.wanted_part), space().place(pair.typed_part)

    def loss(one: Place, other: Place, code: str) -> float:
        """How much worse the other's best translation suits `one` than its own does."""
        borrowed = space().landmarks[code][other.nearest[code][0]]
        return float(one.likeness[code][0] - borrowed @ one.vector)

    others = [code for code in LANGUAGES if code != pair.language]
    forth = [loss(typed, wanted, code) for code in others]
    back = [loss(wanted, typed, code) for code in others]
    shared = [np.isin(typed.nearest[code][:5], wanted.nearest[code][:5]).sum() for code in others]
    return {
        "translation.loss_for_typed": float(np.mean(forth)),
        "translation.loss_for_wanted": float(np.mean(back)),
        "translation.least_loss": min(forth + back),
        "translation.most_loss": max(forth + back),
        "translation.shared": float(np.mean(shared)),
        "translation.typed_is_known": float(np.mean([typed.likeness[c][0] for c in others])),
        "translation.wanted_is_known": float(np.mean([wanted.likeness[c][0] for c in others])),
    }


@lru_cache(maxsize=4096)
def _senses(text: str, language: str) -> sparse.csr_array:
    """The WordNet senses of an English text, or of its likely translations. They sum to 1."""
    words = {text.removeprefix("to "): 1.0}
    if language != "en" or not headwords(fold(text.removeprefix("to "))):
        place = space().place(text)
        weights = softmax(SHARPNESS * place.likeness["en"][:TRANSLATIONS])
        nearest = (space().words["en"][at] for at in place.nearest["en"])
        words = dict(zip(nearest, weights.tolist(), strict=False))
    cells = [(0, 0, 0.0)]
    for word, weight in words.items():
        senses = [sense for head in headwords(fold(word)) for sense in thesaurus().senses_of(*head)]
        total = sum(count for _, count in senses)
        cells += [(0, sense, weight * count / total) for sense, count in senses]
    return matrix(cells, (1, thesaurus().counts.shape[1]))


@lru_cache(maxsize=256)
def _reach(text: str, language: str) -> sparse.csr_array:
    return thesaurus().reach(_senses(text, language))


def _wordnet(pair: Pair) -> Signals:
    wanted, typed = (pair.wanted_part, pair.typed_part)
    if not pair.shared_words:
        wanted, typed = pair.wanted, pair.typed
    ours, theirs = _senses(wanted, pair.language), _senses(typed, pair.language)
    reach = _reach(wanted, pair.language) @ theirs.toarray()[0]
    found = {f"wordnet.{name}": float(value) for name, value in zip(RELATIONS, reach, strict=True)}
    fields = thesaurus().fields
    asked = [_senses(text, _language_of(text, pair.language)) for text in pair.prompts]
    return found | {
        "wordnet.field": float(((ours @ fields) * (theirs @ fields)).sum()),
        "wordnet.prompt": max((float((one * theirs).sum()) for one in asked), default=np.nan),
    }


def _class_of(text: str, language: str) -> int | None:
    """Which kind of `ENDINGS` the head word has, as a clue to its word class."""
    head = text.split()[-1 if language == "de" else 0]
    return next((n for n, endings in enumerate(ENDINGS[language]) if head.endswith(endings)), None)


def _spelling(pair: Pair) -> Signals:
    wanted, typed = fold(pair.wanted_part), fold(pair.typed_part)
    known = lexicon(pair.language)
    return {
        "spelling.english": float(pair.language == "en"),
        "spelling.ratio": Indel.normalized_similarity(wanted, typed),
        "spelling.same_start": Prefix.similarity(wanted, typed),
        "spelling.same_end": Postfix.similarity(wanted, typed),
        "spelling.same_class": float(
            _class_of(wanted, pair.language) == _class_of(typed, pair.language)
        ),
        "spelling.shared_words": pair.shared_words,
        "spelling.more_words": len(typed.split()) - len(wanted.split()),
        "spelling.wanted_zipf": min(known[word].zipf for word in wanted.split()),
        "spelling.typed_zipf": min(known[word].zipf for word in typed.split()),
    }
