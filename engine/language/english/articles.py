"""Whether a word takes "a" or "an", which goes by its first sound."""

import re

_SILENT_H = re.compile(r"hour|honest|hono|heir")
_CONSONANT_SOUND = re.compile(
    r"eu|ewe|once|one(?!r)|ouija|unani|uni(?![mn]|d[ei][nao]|ron|ss)|ukr|u[bcfgklrstv][aeiou]"
)
_VOWEL_SOUND = re.compile(r"[aeiou]|8|1[18](?:\d\d)?(?:,\d{3})*(?!\d|,\d)|x\b|yt|nth")
_LETTERS_NAMED_WITH_A_VOWEL = "AEFHILMNORSX"
_SPOKEN_AS_A_WORD = re.compile(r"[^AEIOU]{1,2}[AEIOU][A-Z]{2,}")


def indefinite_article(phrase: str) -> str:
    first = re.split(r"[\s-]", phrase.strip())[0]
    spelled_out = first.isupper() or re.match(r"[a-z][A-Z]", first)
    if spelled_out and first[0].isalpha() and not _SPOKEN_AS_A_WORD.fullmatch(first):
        return "an" if first[0].upper() in _LETTERS_NAMED_WITH_A_VOWEL else "a"
    word = first.lower()
    if _SILENT_H.match(word):
        return "an"
    return "an" if _VOWEL_SOUND.match(word) and not _CONSONANT_SOUND.match(word) else "a"
