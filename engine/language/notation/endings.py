"""Write out endings, and keep articles in step with them: el/la vecino/-a."""

from rapidfuzz.distance import Prefix

from engine.language.notation.tokens import Kind, Token
from engine.language.tables import Language
from engine.language.writing import fold, unaccented

MAX_ENDINGS = 6
_UMLAUTS = {"a": "ä", "o": "ö", "u": "ü"}


def same_stem(first: str, second: str, language: Language) -> bool:
    """Whether two words look like forms of one word."""
    first, second = fold(first), fold(second)
    shared = Prefix.similarity(unaccented(first), unaccented(second))
    alike = shared >= max(3, min(len(first), len(second)) - 3)
    return alike or language.lexicon.lemma(first) == language.lexicon.lemma(second)


def inflections(entry: list[Token], language: Language) -> list[list[Token]]:
    """The entry with each word as it stands, then with each word's first ending, and so on."""
    slots = _slots(entry, language)
    count = min(max(map(len, slots), default=1), MAX_ENDINGS)
    readings = [[slot[min(n, len(slot) - 1)] for slot in slots] for n in range(count)]
    if count > 1 and len(slots[0]) == 1 and (article := fold(entry[0].text)) in language.articles:
        for reading in readings[1:]:
            reading[0] = Token(Kind.WORD, _article_for(reading[-1].text, article, language))
    return readings


def _article_for(changed: str, article: str, language: Language) -> str:
    """The article of a feminine or a plural: el vecino, -a; le journal, -aux; der Hund, -e."""
    if language.code == "de":
        return "die" if article.startswith("d") else "eine"
    plural = changed.endswith(("s", "x")) and not article.endswith("s")
    return (language.plural_articles if plural else language.feminine_articles).get(
        article, article
    )


def _slots(entry: list[Token], language: Language) -> list[list[Token]]:
    """Each piece with its forms. In le/la chanteur/chanteuse, the pairs count as forms."""
    slots: list[list[Token]] = []
    paired = False
    for token in entry:
        if token.kind is Kind.ENDING and slots:
            word = _attach(fold(slots[-1][0].text), token.text, language)
            slots[-1].append(Token(Kind.WORD, word))
            continue
        if len(slots) > 1 and slots[-1][0].kind is Kind.SLASH and token.kind is Kind.WORD:
            left = fold(slots[-2][0].text)
            articles = language.feminine_articles.get(left) == fold(token.text)
            if articles or (paired and same_stem(left, token.text, language)):
                slots.pop()
                slots[-1].append(token)
                paired = True
                continue
        slots.append([token])
    return slots


def _attach(word: str, ending: str, language: Language) -> str:
    """Cards do not say how much of the word an ending replaces, so ask the lexicon."""
    umlaut, ending = '"' in ending, ending.strip('-"')
    if umlaut and (at := max(word.replace("au", "a_").rfind(vowel) for vowel in _UMLAUTS)) >= 0:
        word = word[:at] + _UMLAUTS[word[at]] + word[at + 1 :]
    head, apostrophe, word = word.rpartition("'")
    stems = [word[: len(word) - cut] for cut in range(min(len(ending) + 2, len(word) - 1))]
    known = (
        stem + ending
        for written in stems
        for stem in (written, unaccented(written))
        if ending and stem + ending != word and stem + ending in language.lexicon
    )
    return head + apostrophe + (next(known, None) or _guess(word, ending))


def _guess(word: str, ending: str) -> str:
    overlap = unaccented(word).rfind(unaccented(ending[:1]), -len(ending) - 1)
    if len(ending) > 2 and overlap > 0:
        return word[:overlap] + ending
    if ending in ("a", "as") and word.endswith(("o", "os")):
        return word[: word.rindex("o")] + ending
    return word + ending
