"""One way to write the same text, whatever keyboard or program it came from."""

import html
import re
import unicodedata
from collections.abc import Collection

Words = tuple[str, ...]

_MARKUP = re.compile(
    r"\[sound:[^\[\]]*\]|\{\{[^{}]*\}\}"
    r"|</?(?:[abipu]|em|font|img|span|strong|su[bp]|audio)(?:\s[^<>]*)?/?>",
    re.IGNORECASE,
)
_LINE_BREAK = re.compile(r"</?(?:br|div|li|ul)(?:\s[^<>]*)?/?>", re.IGNORECASE)
_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("’‘‛´`ʼʻʹ′＇", "'")
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufe0f\ufeff", "")
    | {"¨": '"', "。": ".", "、": ",", "،": ",", "؛": ";", "؟": "?"}
)
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae"})

_PUNCTUATION = re.escape("""!"'()*,-./:;=?[\\]_{|}~¡¿«»·।""")
_DECORATION = (
    "\u2010-\u205e\u2190-\u21ff\u2600-\u27bf\u3001-\u3003\u3008-\u3011\U0001f000-\U0001faff"
)
# Not \w, which leaves out the vowel signs of Indic scripts and the symbols of C++ or 5 $.
_LETTER = rf"[^\s\u200d{_PUNCTUATION}{_DECORATION}]"
_WORD = re.compile(rf"(?:(?<!\S)-(?=\d))?(?:\d+(?:[.,:/]\d+)+|{_LETTER}+(?:'{_LETTER}+)*)")


def clean(text: str) -> str:
    """Drop markup, and settle Unicode forms, look-alikes and spacing. Case is kept."""
    text = html.unescape(_LINE_BREAK.sub(" ", _MARKUP.sub("", text)))
    return " ".join(unicodedata.normalize("NFKC", text.translate(_LOOK_ALIKES)).split())


def fold(text: str) -> str:
    """Lower case without ligatures. Not `casefold`, which would make Maße and Masse one word."""
    return text.lower().translate(_LIGATURES)


def unaccented(word: str) -> str:
    if word.isascii():
        return word
    # Only the marks of Latin, Greek and Cyrillic: in other scripts they make other letters.
    letters = (c for c in unicodedata.normalize("NFD", word) if not "\u0300" <= c <= "\u036f")
    return unicodedata.normalize("NFC", "".join(letters))


def split_words(text: str, elisions: Collection[str] = ()) -> Words:
    """The words of clean text, without punctuation. Elisions such as l' are words of their own."""
    words: list[str] = []
    for word in _WORD.findall(text):
        while elisions and (head := word[: word.find("'") + 1]).lower() in elisions:
            words.append(head)
            word = word.removeprefix(head)
        words.append(f"{word}'" if f"{word}'" in elisions and f"{word}'" in text else word)
    return tuple(words)
