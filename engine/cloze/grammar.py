"""Options for grammar gaps: members of the key's own paradigm that are wrong in this sentence."""

from collections.abc import Iterable

from engine.cloze.gaps import probability
from engine.items import Gap
from engine.language.english import function_words as closed
from engine.language.english.forms import inflect, plural_rarity, readings
from engine.language.english.lexicon import Pos
from engine.language.english.tagging import Word, tag_gap
from engine.models.encoder import Floats
from engine.models.masked import MaskedModel

NO_ARTICLE = "(no article)"
PREPOSITIONS = ("about", "at", "by", "for", "from", "in", "into", "of", "on", "to", "with")

# An option is wrong if the key is this many times likelier.
_ODDS = 200
_ARTICLE_ODDS = 1000
# A preposition that would do is often an unusual one, so it must also be unlikely in itself.
_WRONG_BELOW = 2e-4
# And these so often make sense in the key's place ("by six", "at six") that they are never offered.
_NEAR = {
    "about": "of on", "at": "about by from", "by": "from with", "from": "at in of",
    "in": "by from with", "into": "in to", "of": "about for from", "on": "about by from",
    "to": "into", "with": "by",
}  # fmt: skip
_BEFORE_A_NON_FINITE = closed.BE | closed.HAVE | closed.DO | closed.MODALS | closed.PREPOSITIONS


def grammar_kind(word: Word) -> str:
    """What a gap at `word` would practise; empty if nothing."""
    if word.plain in closed.ARTICLES:
        return "article"
    if word.plain in PREPOSITIONS:
        return "preposition"
    # With "plant" or "work", the other forms could be read as nouns.
    return "verb" if word.pos is Pos.VERB and readings(word.plain).get(Pos.VERB, 0) > 0.5 else ""


def grammar_word(gap: Gap) -> Word | None:
    """The key, if it is one word that a grammar question can ask."""
    key = tag_gap(gap).key
    return key[0] if len(key) == 1 and (key[0].pos is Pos.VERB or grammar_kind(key[0])) else None


def other_forms(gap: Gap, *, typed: bool) -> tuple[str, ...]:
    """The forms that a learner might give for a verb. To pick from, another tense is unfair."""
    tagged = tag_gap(gap)
    verb = tagged.key[0]
    forms = {form: inflect(verb.lemma, form) for form in ("VB", "VBZ", "VBG", "VBD", "VBN")}
    before = [word for word in tagged.before if word.pos is not Pos.ADVERB]
    before = [word for word in before if word.plain not in closed.NEGATIONS]
    is_finite = not before or before[-1].plain not in _BEFORE_A_NON_FINITE
    unfair = {verb.plain}
    if is_finite and not typed and verb.forms != ("VBG",):
        unfair.add(forms["VBD"] or "")
    return tuple(dict.fromkeys(form for form in forms.values() if form and form not in unfair))


def grammar_options(gap: Gap, row: Floats, model: MaskedModel) -> list[str]:
    """The most tempting first. `row` holds the model's log-probabilities for the blank."""
    word = grammar_word(gap)
    key = probability(gap.key, row, model)
    if word is None or key is None:
        return []
    if word.pos is Pos.VERB:
        options = _wrong_forms(gap, word, row, model, key / _ODDS)
    elif word.plain in closed.ARTICLES:
        options = _below(sorted(closed.ARTICLES), row, model, key / _ARTICLE_ODDS)
        options += [NO_ARTICLE] if _needs_an_article(gap) else []
    else:
        near = _NEAR.get(word.plain, "").split()
        paradigm = [other for other in PREPOSITIONS if other not in near]
        options = _below(paradigm, row, model, min(_WRONG_BELOW, key / _ODDS))
    return [option.capitalize() if gap.key[0].isupper() else option for option in options]


def _below(words: Iterable[str], row: Floats, model: MaskedModel, bar: float) -> list[str]:
    chances = {word: p for word in words if (p := probability(word, row, model)) is not None}
    return sorted((word for word in chances if chances[word] < bar), key=lambda w: -chances[w])


def _wrong_forms(gap: Gap, verb: Word, row: Floats, model: MaskedModel, bar: float) -> list[str]:
    options = _below(other_forms(gap, typed=False), row, model, bar)
    present = [form for form in options if form in (verb.lemma, inflect(verb.lemma, "VBZ"))]
    if "VBD" in verb.forms and len(present) == 2:
        options.remove(present[0])  # The likelier one agrees with the subject, and could be right.
    before = tag_gap(gap).before
    follows_to = bool(before) and before[-1].plain == "to"
    if not follows_to and _below(["to"], row, model, 1e-3):
        options.append(f"to {verb.lemma}")
    return options


def _needs_an_article(gap: Gap) -> bool:
    """Whether a countable noun in the singular follows the blank."""
    phrase = []
    for word in tag_gap(gap).after:
        if word.pos not in (Pos.ADJECTIVE, Pos.NOUN):
            break
        phrase.append(word)
    return bool(phrase) and phrase[-1].forms == ("NN",) and plural_rarity(phrase[-1].lemma) < 0.8
