"""Judge a typed answer as a fair teacher would. docs/grading.md gives the rules."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from engine.grading import reasons
from engine.grading.key import Key, key_for
from engine.grading.matching import match, severity
from engine.grading.normalise import answer_key
from engine.grading.padding import unpadded
from engine.grading.prompts import core
from engine.grading.slips import is_word
from engine.grading.verdict import ACCEPTED, Judgement, Strictness, Verdict
from engine.items import Card
from engine.language.notation import read_forms
from engine.language.tables import language_of
from engine.language.writing import Words, clean, fold, split_words, unaccented

JUDGE_VERSION = "rules-3"

MAX_RIVALS = 12  # Other cards that are read in full for one answer
_NOTATION = re.compile(r"[(\[{/*:_·=]|, ?-|[, ](?:[mfn]|pl)$")


def warm_up(language: str | None) -> None:
    """Load the language's tables and lexicon. The very first call builds the lexicon."""
    judge(Card("", "a 1"), "b 2", language=language)


def judge(
    card: Card,
    typed: str,
    *,
    language: str | None,
    others: Sequence[Card] = (),
    strictness: Strictness = Strictness(),  # noqa: B008  (frozen)
) -> Judgement:
    """`language` is the answer's ISO code; `others` are the other cards of the set."""
    key = key_for(card, language_of(language), strictness)
    judgement = _by_rules(key, answer_key(typed), others)
    if judgement is reasons.SYNONYM:
        return reasons.synonym_of(key.text)
    if judgement is reasons.RIGHT and strictness.capitals and key.language.code == "de":
        return by_capitals(key.text, typed, is_sentence=any(form.sentence for form in key.forms))
    return reasons.capitalised(judgement, key.text)


def _by_rules(key: Key, answer: str, others: Sequence[Card]) -> Judgement:
    if answer and answer == key.verbatim:
        return reasons.RIGHT
    if len(answer) > 3 * len(key.text) + 80:
        return reasons.TOO_LONG
    words = key.language.words(answer)
    if not words:
        return reasons.NO_ANSWER
    if words in key.accepted:
        return reasons.RIGHT
    judgement = min(_readings(key, answer, words), key=severity)
    if judgement.verdict in ACCEPTED or judgement is reasons.NO_ARTICLE:
        return judgement
    if core(words) in key.prompt.phrases and judgement is not reasons.WRONG_ARTICLE:
        return reasons.COPIED
    if rival := _card_answered(key, words, others):
        same_question = answer_key(rival.prompt) == answer_key(key.card.prompt)
        return reasons.SYNONYM if same_question else reasons.means(clean(rival.prompt))
    return judgement if judgement.settled else _explained(key, words)


def _readings(key: Key, answer: str, words: Words) -> Iterator[Judgement]:
    """Judge the answer as plain words, without padding or hyphens, and as notation of its own."""
    language = key.language

    def judged(words: Words) -> Judgement:
        own = match(words, key.routes, language)
        if own.verdict is not Verdict.WRONG or not key.synonym_routes:
            return own
        wider = match(words, key.routes + key.synonym_routes, language)
        return (
            own if wider.verdict is Verdict.WRONG and wider is not reasons.WRONG_ARTICLE else wider
        )

    yield judged(words)
    yield from map(judged, unpadded(key, answer, words))
    if re.search(r"[^\W\d]-[^\W\d]", answer):
        yield judged(language.words(answer.replace("-", "")))
    german_list = language.code == "de" and "," in answer
    if (german_list or _NOTATION.search(answer)) and (forms := read_forms(answer, language)):
        given = {gender for form in forms for gender in form.genders} - {"p"}
        shown = {g for form in key.forms for g in form.genders or _shown(key, form.words)}
        if shown and not given <= shown:
            yield reasons.WRONG_ARTICLE
        else:
            first, *more = (judged(form.words) for form in forms)
            # German lists give the plural bare: das Buch, Bücher.
            more = [one for one in more if one is not reasons.NO_ARTICLE or language.code != "de"]
            worst = max((first, *more), key=severity)
            # A label says as much as the article: Apfel (m).
            yield reasons.RIGHT if given and worst is reasons.NO_ARTICLE else worst


def _shown(key: Key, words: Words) -> frozenset[str]:
    """The singular genders that the first word allows, if it is an article."""
    return key.language.articles.get(words[0], frozenset()) & {"m", "f", "n"}


def _card_answered(key: Key, words: Words, others: Sequence[Card]) -> Card | None:
    # Reading 2,000 cards would take too long, and only those with this stem can match.
    stem = max(words, key=len)
    stem = stem[: max(3, len(stem) - 2)]
    near = sorted(
        (other for other in others if stem in other.answer.lower() and other != key.card),
        key=lambda other: len(other.answer),
    )
    for other in islice(near, MAX_RIVALS):
        theirs = key_for(other, key.language, key.strictness)
        if words in theirs.accepted:
            return other
        nouns = {core(form.words) for form in theirs.forms} - {core(f.words) for f in key.forms}
        if words in nouns and other.prompt != key.card.prompt:
            return other
    return None


def _explained(key: Key, words: Words) -> Judgement:
    """Name the fault of an answer that follows none of the card's routes."""
    given, negations = set(words), key.language.negations
    for form in key.forms:
        wanted = set(form.words)
        if len(words) != len(form.words) and _letters(words) == _letters(form.words):
            is_other = len(words) == 1 and is_word(words[0], form.words[-1], key.language)
            return reasons.other_word(words[0]) if is_other else reasons.SPACING
        if sorted(words) == sorted(form.words):
            return reasons.ORDER
        if len(given & wanted) > 1 and bool(given & negations) != bool(wanted & negations):
            return reasons.NEGATION
        if given < wanted:
            return reasons.INCOMPLETE
        if given > wanted:
            return reasons.TOO_MUCH
    return reasons.UNRECOGNISED


def _letters(words: Words) -> str:
    """Digits keep their spaces: 1 2 is not 12."""
    return "".join(f" {w}" if w[0].isdigit() else unaccented(w).replace("'", "") for w in words)


def by_capitals(answer: str, typed: str, *, is_sentence: bool) -> Judgement:
    """Judge a right German answer by the capitals of its nouns."""
    written = split_words(answer)
    # A sentence's first word has its capital for another reason.
    nouns = written[1:] if is_sentence else written
    lower = {word for word in split_words(clean(typed)) if word.islower()} - set(written)
    missed = (noun for noun in nouns if noun.istitle() and fold(noun) in lower)
    return next(map(reasons.no_capital, missed), reasons.RIGHT)
