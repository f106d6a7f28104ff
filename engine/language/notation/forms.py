"""From an answer's tokens to the plain forms that it stands for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice, product

from engine.language.notation.endings import inflections, same_stem
from engine.language.notation.slashes import Pieces, without_slashes
from engine.language.notation.tokens import Kind, Token, tokenise
from engine.language.tables import Language
from engine.language.writing import Words, fold

MAX_FORMS = 48
LONGEST_NOTATION = 250  # In characters. A longer answer is plain text.
LONGEST_LISTED = 5  # In words. Beside anything longer, a comma is a sentence's own.
JOINED_ZIPF = 3.3  # A hyphenated word this common without its hyphen may be written so: e-mail.
_INNER_BRACKET = re.compile(r"\(([^()]*)\)")
_CONSONANT = re.compile("[b-df-hj-np-tv-xz]")
_AUXILIARIES = frozenset({"hat", "ist", "haben", "sein", "to", "er"})


@dataclass(frozen=True)
class Form:
    """One way to give the answer. `genders` is what the card's labels say: m, f, n, p(lural)."""

    words: Words
    genders: frozenset[str] = frozenset()
    sentence: bool = False


def read_forms(text: str, language: Language, prompt: str = "") -> tuple[Form, ...]:
    """At most `MAX_FORMS` forms of clean `text`. The prompt helps to read a slash."""
    if len(text) > LONGEST_NOTATION:
        words = language.words(text)
        return (Form(words, sentence=True),) if words else ()
    tokens = tokenise(text, language)
    if verb := _principal_parts(tokens, prompt, language):
        return verb
    # "Fußball/Tennis spielen" asks for a phrase, while "Kühlschrank" may have two names.
    sides = {len(side.split()) for side in prompt.split("/")}
    narrow = len(sides) > 1 or (not prompt and " /" not in text)
    entries = islice(_entries(tokens, language), MAX_FORMS)
    each = [_forms(entry, language, narrow=narrow) for entry in entries]
    # In turn, so that an entry with many forms does not crowd out the next.
    in_turn = (form for _ in range(2 * MAX_FORMS) for forms in each for form in islice(forms, 1))
    forms = tuple(islice(dict.fromkeys(in_turn), MAX_FORMS))
    whole = [form for form in forms if not _is_fragment(form.words, language)] or forms
    return tuple(_with_gender(form, forms, language) for form in whole)


def _is_fragment(words: Words, language: Language) -> bool:
    """Only placeholders, articles or a lone consonant: the sb of `to mock sth, sb`."""
    return all(
        word in language.articles or (word,) in language.placeholders or _CONSONANT.fullmatch(word)
        for word in words
    )


def _with_gender(form: Form, forms: tuple[Form, ...], language: Language) -> Form:
    """The Haus of (das) Haus is as neuter as das Haus."""
    heads = (other.words[0] for other in forms if other.words[1:] == form.words)
    shown = frozenset(gender for head in heads for gender in language.articles.get(head, ()))
    return replace(form, genders=form.genders or shown)


def _principal_parts(tokens: list[Token], prompt: str, language: Language) -> tuple[Form, ...]:
    """go, went, gone is one answer, in that order. Of foot, feet, the first will do."""
    if language.code not in ("en", "de"):
        return ()
    text = " ".join(t.text for t in tokens if t.kind in (Kind.WORD, Kind.COMMA, Kind.SLASH))
    parts = re.split(", | - " if "," in text or " - " in text else "/", text)
    if len(parts) not in (2, 3, 4):
        return ()
    verbs = [[w for w in language.words(part) if w not in _AUXILIARIES] for part in parts]
    if not all(verbs) or any(verb[0] in language.articles for verb in verbs):
        return ()
    first, *later = (verb[0] for verb in verbs)
    lemmas = {language.lexicon.lemma(word) for word in later}
    if len(parts) == 2:
        inflected = first in lemmas and not later[0].endswith("ing")
        if not inflected or language.code != "en" or re.search("[,;/]", prompt):
            return ()
        both = (language.words(parts[0]), language.words(text))
        return tuple(map(Form, both)) if len(verbs[0]) == len(verbs[1]) == 1 else ()
    if first not in (*lemmas, *later) and later[0] != later[1]:
        return ()
    ways = (dict.fromkeys((part, *part.split("/"))) for part in parts)
    written = [language.words(" ".join(way)) for way in islice(product(*ways), MAX_FORMS // 2)]
    bare = [tuple(word for word in words if word not in _AUXILIARIES) for words in written]
    return tuple(Form(words) for words in dict.fromkeys(written + bare))


def _entries(tokens: list[Token], language: Language) -> Iterator[list[Token]]:
    for run in _split(tokens, Kind.BREAK):
        parts = _split(run, Kind.COMMA)
        if len(parts) == 2 and [fold(t.text) in language.articles for t in parts[1]] == [True]:
            parts = [parts[1] + parts[0]] if len(parts[0]) == 1 else parts  # Haus, das
        if len(parts) > 1 and not _is_list(parts, language):
            parts = [list(chain(*parts))]
        for part in parts:
            yield [token for token in part if token.kind is not Kind.ALTERNATIVE]
            yield from _bracketed_entries(part, language)


def _split(tokens: list[Token], kind: Kind) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token.kind is kind:
            parts.append([])
        else:
            parts[-1].append(token)
    return [part for part in parts if part]


def _is_list(parts: list[list[Token]], language: Language) -> bool:
    texts = [" ".join(token.text for token in part if token.kind is Kind.WORD) for part in parts]
    phrases = [language.words(text) for text in texts]
    if all(_ends_sentence(text, language) for text in texts):
        return True
    if not all(phrases) or _ends_sentence(texts[-1], language):
        return len({phrase[:1] for phrase in phrases}) == 1
    if same_stem(phrases[0][-1], phrases[1][-1], language):
        return True
    if all(phrase in language.asides for phrase in phrases) and len(set(map(len, phrases))) > 1:
        return texts[0].islower()
    return not (
        any(phrase in language.asides for phrase in phrases)
        or any(len(phrase) > 1 and phrase[0] in language.conjunctions for phrase in phrases[1:])
        or any(len(phrase) > LONGEST_LISTED for phrase in phrases)
    )


def _ends_sentence(text: str, language: Language) -> bool:
    last = language.words(text)[-1:]
    return (
        text.endswith((".", "!", "?"))
        and not text.endswith("..")
        and last not in language.placeholders
    )


def _bracketed_entries(entry: list[Token], language: Language) -> Iterator[list[Token]]:
    """Brackets that hold a whole answer: (= cannot), vigneron (vigneronne), centimetre (cm)."""
    for at, token in enumerate(entry):
        if token.kind is Kind.ALTERNATIVE:
            other = [t for t in tokenise(token.text, language) if t.kind is not Kind.ALTERNATIVE]
            following = [t for t in entry[at + 1 :] if t.kind is not Kind.ALTERNATIVE]
            # Mid-phrase, it replaces the words before it: I am (= I'm) fine.
            yield [*entry[: max(at - 1, 0) if at > 2 and following else 0], *other, *following]
        elif token.kind is Kind.BRACKET and at:
            outside = language.words(" ".join(t.text for t in entry[:at] if t.kind is Kind.WORD))
            inside = language.words(token.text)
            if outside and len(inside) == 1 and inside[0] in language.articles and at == 1:
                yield [Token(Kind.WORD, token.text), entry[0]]  # Haus (das)
            elif outside and inside and _restates(outside, inside, language):
                yield [*tokenise(token.text, language), *entry[at + 1 :]]


def _restates(outside: Words, inside: Words, language: Language) -> bool:
    def initials(words: Words) -> str:
        return "".join(word[0] for word in words if not language.is_small(word))

    if outside[0][0].isdigit() or inside[0][0].isdigit():
        return outside[0][0].isdigit()  # 30 (thirty); but digits do not answer thirty (30).
    if len(inside) == len(outside) and same_stem(outside[-1], inside[-1], language):
        return True
    abbreviated = initials(outside) == "".join(inside) or initials(inside) == outside[-1]
    return abbreviated and len(outside + inside) > 2


def _forms(entry: list[Token], language: Language, *, narrow: bool) -> Iterator[Form]:
    genders = frozenset(" ".join(t.text for t in entry if t.kind is Kind.GENDER).split())
    entry = [token for token in entry if token.kind not in (Kind.GENDER, Kind.COMMA)]
    sentence = bool(entry) and _ends_sentence(entry[-1].text, language)
    readings = inflections(entry, language)
    for reading in readings:
        for pieces in without_slashes(reading, language, narrow=narrow):
            for words in _written_out(pieces, language):
                yield Form(words, genders if reading is readings[0] else frozenset(), sentence)


def _written_out(pieces: Pieces, language: Language) -> Iterator[Words]:
    choices = [_choices(piece, language) for piece in pieces]
    fullest = [choice[-1] for choice in choices]
    for texts in chain(islice(product(*choices), MAX_FORMS // 2), [fullest]):
        if words := language.words(" ".join(texts)):
            yield words


def _choices(piece: Token, language: Language) -> list[str]:
    """The texts that a piece may stand for, the barest first."""
    if piece.kind is Kind.BRACKET:
        inside = re.sub(r"[()\[\]{}]", " ", piece.text)
        return ["", *re.split("[,;/]", inside)[:MAX_FORMS]]
    parts = _INNER_BRACKET.split(piece.text, maxsplit=3)
    options = [("", part, f" {part} ") if n % 2 else (part,) for n, part in enumerate(parts)]
    texts = ["".join(chosen) for chosen in product(*options)]
    # (fest)halten is one word and (to)ask is two. Where the lexicon knows the one, it is meant.
    if len(texts) == 3 and (fold(texts[1]).strip(".?!") in language.lexicon or "-" in texts[1]):
        texts.pop()
    joined = fold(texts[0]).replace("-", "")
    return (
        [*texts, joined]
        if "-" in texts[0] and language.lexicon[joined].zipf > JOINED_ZIPF
        else texts
    )
