"""A nudge towards an answer."""

from engine.language.notation import read_forms
from engine.language.tables import language_of
from engine.language.writing import clean, fold, split_words

LONG_WORD = 6  # From this many letters on, two are shown.


def hint(answer: str, language: str | None) -> str:
    """How the answer's first real word begins: "le p…" for "le pont". Never a whole answer."""
    tables, text = language_of(language), clean(answer)
    forms = read_forms(text, tables)
    if not forms:
        return "…"
    words = forms[0].words
    leads = (*tables.articles, *tables.elisions, tables.infinitive, "se", "sich")
    at = next((n for n, word in enumerate(words) if word not in leads), 0)
    written = {fold(word): word for word in reversed(split_words(text, tables.elisions))}
    *before, word = (written.get(word, word) for word in words[: at + 1])
    lead = "".join(small if small.endswith("'") else f"{small} " for small in before)
    whole = {form.words for form in forms}
    starts = (
        word[:length] for length in range(min(len(word) - 1, 1 + (len(word) >= LONG_WORD)), 0, -1)
    )
    return next((f"{lead}{s}…" for s in starts if tables.words(lead + s) not in whole), "…")
