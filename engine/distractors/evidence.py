"""What the gate is told about each option, in the same terms for every language."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from rapidfuzz import distance
from scipy.special import entr, logsumexp, softmax

from engine.distractors.features import DEFINING, LISTING, PERSONAL, Features
from engine.distractors.shortlist import Shortlist
from engine.items import BLANK, Gap
from engine.language.english.tagging import plain_words
from engine.models.encoder import MOST_THREADS, Floats
from engine.models.option_sheet import VERDICTS
from engine.models.proofreader import proofreader

_KINSHIP = (
    "synonym", "broader", "narrower", "two_broader", "sibling", "antonym", "near_antonym",
    "similar", "derived", "defines", "defined_by",
)  # fmt: skip
_NO_CHANCE = -25.0


def evidence(shortlists: Sequence[Shortlist], options: Iterable[Sequence[str]]) -> list[Features]:
    """For gaps of one language: a row for each option.

    The proofreader reads one gap's options while those of the next are still being worked out.
    """
    if not shortlists:
        return []
    reader = proofreader(shortlists[0].gap.language)
    with ThreadPoolExecutor(MOST_THREADS) as readers:
        begun = []
        for each, own in zip(shortlists, options, strict=True):
            words = [*map(each.word_of, own)]
            reading = readers.submit(reader.read, [each.gap], [words]) if words else None
            begun.append((each, words, reading))
        return [
            _described(each, words, reading.result()[0]) if reading else {}
            for each, words, reading in begun
        ]


def kind_of_question(gap: Gap) -> Features:
    """A fact has one answer, however alike the others sound. A story allows many."""
    words = plain_words(gap.stem)
    english = set(words if gap.language == "en" else ())
    _, blank, after = gap.stem.partition(BLANK)
    return {
        "words": len(words),
        "words_after": len(plain_words(after)) if blank else -1,
        "key_words": len(gap.key.split()),
        "key_is_a_name": gap.key.istitle() and gap.language != "de",
        "personal": len(PERSONAL & english),
        "defining": len(DEFINING & english),
        "listing": len(LISTING & english),
    }


def _described(shortlist: Shortlist, words: list[str], verdicts: Floats) -> Features:
    key, rivals = shortlist.gap.key, shortlist.rivals()
    known = shortlist.describe([key, *words, *rivals])
    own, others = slice(1, len(words) + 1), slice(len(words) + 1, None)
    chances = np.nan_to_num(known.blank[others], nan=_NO_CHANCE)
    # This also speaks for the words and phrases that the masked model has no token for.
    near_rivals = (known.vectors[own] @ known.vectors[others].T - 1) / 0.12 + chances
    kinship = shortlist.kinship(words)
    key_words = set(key.lower().split())
    found: Features = {
        "chance": known.blank[own],
        "key_chance": known.blank[0],
        "over_key": known.blank[own] - known.blank[0],
        "over_frequency": known.blank[own] - np.log(10) * known.zipf[own],
        "contrast": known.contrast[own],
        "contrast_over_blank": known.contrast[own] - known.blank[own],
        "likeness": known.vectors[own] @ known.vectors[0],
        "near_rivals": logsumexp(near_rivals, axis=1) if rivals else _NO_CHANCE,
        "rivals": float(logsumexp([_NO_CHANCE, *chances])),
        "rivals_spread": float(entr(softmax([_NO_CHANCE, *chances])).sum()),
        "spelling": np.array([distance.Levenshtein.normalized_similarity(key, w) for w in words]),
        "topic": known.vectors[own] @ shortlist.topic(),
        "zipf": known.zipf[own],
        "key_zipf": known.zipf[0],
        "has_thesaurus": bool(kinship),
        # "Ozone" for "ozone layer", or "double covalent" for "covalent".
        "part_of_other": np.array(
            [
                key_words <= (parts := set(word.lower().split())) or parts <= key_words
                for word in words
            ]
        ),
    }
    return (
        found
        | kind_of_question(shortlist.gap)
        | dict(zip(VERDICTS, verdicts.T, strict=True))
        | {name: kinship.get(name, 0.0) for name in _KINSHIP}
    )
