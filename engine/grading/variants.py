"""MuLVE's answer possibilities, as a graph and not as a list, so that they never multiply.

A route has a place before each word of a form and one after the last. From each place, steps
lead on: the card's own word, and whatever may be typed instead of it or of the next few words.
"""

from collections.abc import Iterator
from typing import NamedTuple

from engine.grading import reasons
from engine.grading.prompts import Prompt
from engine.grading.slips import is_word
from engine.grading.verdict import Judgement, Strictness
from engine.language.notation import Form
from engine.language.numbers import dates, number_words, spelled, times
from engine.language.tables import Groups, Language
from engine.language.writing import Words, unaccented

LONGEST_PHRASE = 6  # In words: of a phrase in the tables, and of a noun phrase.
_SUBJECTS = frozenset("i you he she it we they that there here what who where how name".split())  # noqa: SIM905
_ANYONES = {
    "one's": ("my", "his", "her", "our", "their"),
    "oneself": ("myself", "himself", "herself", "ourselves", "themselves"),
}
_BEFORE_VOWEL = {"l'": True, "an": True, "le": False, "la": False, "a": False}


class Step(NamedTuple):
    """Typing `words` passes `length` places and earns `mark`."""

    words: Words
    length: int = 1
    mark: Judgement = reasons.RIGHT
    own: bool = False


Route = list[list[Step]]


def literal_route(words: Words, language: Language) -> Route:
    """The words, and what may stand for them in any sentence."""
    return [
        [
            Step((word,), own=True),
            *_rewordings(words, at, language),
            *_numbers(words, at, language),
            *_contractions(words, at, language),
        ]
        for at, word in enumerate(words)
    ]


def route(form: Form, prompt: Prompt, language: Language, strictness: Strictness) -> Route:
    words = form.words
    places = literal_route(words, language)
    for at, steps in enumerate(places):
        steps += _placeholders(form, at, language)
    before, after = [Step(())], [Step(())]
    if words[0] not in language.subjects:
        before += [Step((subject,)) for subject in _subjects(words, prompt, language)]
    elif _subjects(words[1:], prompt, language):
        places[0].append(Step(()))
    if form.sentence or len(words) > LONGEST_PHRASE:
        return [before, *places, after]
    if words[0] in language.articles and len(words) > 1:
        places[0] += _other_articles(form, language, strictness)
        return [before, *places, after]
    if words[0] == language.infinitive and len(words) > 1 and _is_verb(words[1], language):
        places[0] += [Step(())] if not prompt.starts_with_preposition else []
    elif language.infinitive and _is_verb(words[0], language) and not prompt.is_noun:
        before.append(Step((language.infinitive,)))
    if not language.is_small(words[0]) and (form.genders or not prompt.is_verb):
        before += _added_articles(form, language)
    if not prompt.is_noun and words[-1:] not in language.placeholders:
        after += [Step(placeholder) for placeholder in language.placeholders]
    return [before, *places, after]


def _phrases(words: Words, at: int, table: Groups) -> Iterator[tuple[Words, tuple[Words, ...]]]:
    """The phrases of `table` that start at this word, each with its entry."""
    for end in range(at + 1, min(at + LONGEST_PHRASE, len(words)) + 1):
        if words[at:end] in table:
            yield words[at:end], table[words[at:end]]


def _rewordings(words: Words, at: int, language: Language) -> Iterator[Step]:
    tables = ((language.equivalents, reasons.RIGHT), (language.interchangeable, reasons.SYNONYM))
    for table, mark in tables:
        for phrase, others in _phrases(words, at, table):
            yield from (Step(other, len(phrase), mark) for other in others)
    if words[at] in language.question_words and len(words) > 1:
        plain = unaccented(words[at])
        yield Step((plain,), 1, reasons.wrong_accent(plain, words[at]))
    if len(pair := words[at : at + 2]) == 2:
        joined = "".join(pair).replace("'", "")
        if not is_word(joined, pair[1], language) and not joined.isdigit():
            elided = reasons.misspelt(joined, "".join(pair))
            yield Step((joined,), 2, elided if "'" in pair[0] else reasons.SPACING)


def _numbers(words: Words, at: int, language: Language) -> Iterator[Step]:
    yield from (Step(number) for number in spelled(words[at], language))
    for phrase, others in _phrases(words, at, times(language)):
        yield from (Step(other, len(phrase), reasons.SYNONYM) for other in others)
    for phrase, others in _phrases(words, at, dates(language)):
        yield from (Step(other, len(phrase)) for other in others)
    # Digits will do in a sentence, but not where the number is what the card teaches.
    for end in range(at + 1, min(at + LONGEST_PHRASE, len(words)) + 1):
        digits = number_words(language).get(words[at:end])
        if digits and words[at] not in language.articles:
            around = [w for w in words[:at] + words[end:] if (w,) not in number_words(language)]
            if len(around) > 1:
                yield Step((digits,), end - at, reasons.SYNONYM)
            yield from (Step(number, end - at) for number in spelled(digits, language))


def _contractions(words: Words, at: int, language: Language) -> Iterator[Step]:
    word, following = words[at], words[at + 1 : at + 3]
    for ending, verbs in language.contractions.items():
        if word in _SUBJECTS and len(following) == 2 and following[0] in verbs:
            if following[0] in _meant(verbs, following[1], language):
                yield Step((word + ending,), 2)
            if following[1] == "not":
                yield Step((word + ending, "not"), 3)
        elif word in _SUBJECTS and len(following) == 1 and following[0] in verbs:
            yield Step((word + ending,), 2)
        elif word in _SUBJECTS and following[:1] == (f"{verbs[0]}n't",):
            yield Step((word + ending, "not"), 2)
        elif word.endswith(ending) and (subject := word.removesuffix(ending)) in _SUBJECTS:
            after = following[0] if following else ""
            for verb in _meant(verbs, after, language):
                yield Step((subject, verb))
                if after == "not" and verb != "am":
                    yield Step((subject, f"{verb}n't"), 2)


def _meant(verbs: Words, following: str, language: Language) -> Words:
    """'s is has, and 'd is had, only before a participle."""
    if following in ("got", "been", "better"):
        return verbs[-1:] if following != "better" or "had" in verbs else verbs[:1]
    inflected = language.lexicon.lemma(following) != following and len(following) > 2
    return verbs if inflected and not following.endswith(("ing", "s")) else verbs[:1]


def _placeholders(form: Form, at: int, language: Language) -> Iterator[Step]:
    words = form.words
    if not form.sentence:
        yield from (Step((someones,)) for someones in _ANYONES.get(words[at], ()))
    for phrase, others in _phrases(words, at, language.placeholders):
        yield from (Step(other, len(phrase)) for other in others)
        # Not the something of "something else", nor the verb of "to do sth".
        verb = len(phrase) > 1 and not language.is_small(phrase[0]) and phrase[0] != "quelque"
        leads = (at == 0 and language.code != "de") or (verb and words[:at] == ("to",))
        if not form.sentence and not leads and phrase != words:
            yield Step((), len(phrase))
    light = words[at] in language.light_prepositions or (
        words[at - 1 : at] in language.placeholders and words[at] == language.infinitive
    )
    if light and at and not form.sentence:
        for phrase, _ in _phrases(words, at + 1, language.placeholders):
            yield Step((), 1 + len(phrase))


def _subjects(words: Words, prompt: Prompt, language: Language) -> list[str]:
    """The pronouns that fit the conjugated verb with which `words` start."""
    skipped = language.pronouns | language.negations
    verb = next((word for word in words if word not in skipped), "")
    lemma = language.lexicon.lemma(verb)
    conjugated = lemma != verb and unaccented(lemma).endswith(("ar", "er", "ir"))
    if not (conjugated or prompt.subjects):
        return []
    fit = {
        subject: max((len(ending) for ending in endings if f"^{verb}".endswith(ending)), default=0)
        for subject, endings in language.subjects.items()
    }
    fitting = (subject for subject, length in fit.items() if length == max(fit.values()) > 0)
    return [subject for subject in fitting if subject in (prompt.subjects or fit)]


def _is_verb(word: str, language: Language) -> bool:
    """Whether an English word has an -ing form."""
    stems = (word, word[:-1], word + word[-1], word[:-2] + "y")
    return not language.is_small(word) and any(f"{s}ing" in language.lexicon for s in stems)


def _other_articles(form: Form, language: Language, strictness: Strictness) -> Iterator[Step]:
    article, noun = form.words[:2]
    if any(form.words[:length] in language.fixed_phrases for length in (2, 3)):
        return
    required = strictness.articles and language.code != "en"
    yield Step((), 1, reasons.NO_ARTICLE if required else reasons.RIGHT)
    shown = language.articles[article]
    genders = (shown & form.genders) or shown
    for other, theirs in language.articles.items():
        # Only an article that is right for every gender that the card leaves open.
        safe = genders <= theirs or (language.code == "en" and not noun.endswith("s"))
        safe |= {"m", "f"} <= form.genders and theirs <= {"m", "f"}
        safe |= other == "eine" and article == "die" and "p" not in form.genders
        if other != article:
            fits = safe and _fits(other, noun, article, language)
            yield Step((other,), 1, reasons.RIGHT if fits else reasons.WRONG_ARTICLE)


def _added_articles(form: Form, language: Language) -> Iterator[Step]:
    """A card that gives no gender cannot test one."""
    noun, labelled = form.words[0], form.genders
    if "p" in labelled:
        labelled = frozenset({"p"} | ({f"{g}p" for g in labelled - {"p"}} or {"mp", "fp"}))
    if language.code == "es" and labelled == {"f"} and noun.startswith(("a", "á", "ha")):
        labelled |= {"m"}  # el agua
    for article, genders in language.articles.items():
        fits = not labelled or labelled & genders
        right = fits and _fits(article, noun, "", language)
        yield Step((article,), 1, reasons.RIGHT if right else reasons.WRONG_ARTICLE)


def _fits(article: str, noun: str, given: str, language: Language) -> bool:
    """Whether `article` goes with the noun's first sound, which the `given` article may reveal."""
    if article not in _BEFORE_VOWEL or language.code == "es":
        return True
    if given in _BEFORE_VOWEL:
        return _BEFORE_VOWEL[given] == _BEFORE_VOWEL[article]
    first = unaccented(noun[0])
    return first in "hu" or (first in "aeio") == _BEFORE_VOWEL[article]
