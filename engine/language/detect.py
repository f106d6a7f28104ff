"""Which language a word list or a text is in."""

from collections.abc import Sequence
from itertools import islice

from engine.language import LANGUAGES
from engine.language.lexicon import lexicon
from engine.language.writing import clean, fold, split_words

SAMPLE_WORDS = 400
EVERYDAY_ZIPF = 4.0  # A rarer word counts as half known: lexicons hold some of every language.
KNOWN_SHARE = 0.7  # Below this, the words belong to a language that only resembles ours.
LEAD = 3.0  # In summed Zipf points: a thousand times likelier than the runner-up.


def detect_language(texts: Sequence[str]) -> str | None:
    """One of `LANGUAGES`, or None when unsure or for another language."""
    pieces = (word for text in texts for word in split_words(fold(clean(text)).replace("'", " ")))
    words = set(islice((word for word in pieces if word[1:] and word.isalpha()), SAMPLE_WORDS))
    if not words:
        return None
    entries = {code: [lexicon(code)[word] for word in words] for code in LANGUAGES}
    scores = {code: sum(e.zipf for e in found if e.lemma) for code, found in entries.items()}
    best, second = sorted(scores, key=scores.__getitem__, reverse=True)[:2]
    known = sum(1 if e.zipf >= EVERYDAY_ZIPF else 0.5 for e in entries[best] if e.lemma) / len(
        words
    )
    ours = known >= KNOWN_SHARE or all(entry.vouched for entry in entries[best])
    return best if ours and scores[best] - scores[second] >= LEAD else None
