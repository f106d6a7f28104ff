"""The forms of an English verb that its place rules out. Another tense is never among them."""

import re

from engine.cloze.grammar.clauses import Number, fixes_the_tense, governing, subject_number
from engine.cloze.grammar.point import Kind, Point
from engine.language.english import function_words as closed
from engine.language.english.forms import FORMS, forms_of, inflect, readings
from engine.language.english.lexicon import Pos
from engine.language.english.tagging import TaggedGap, Word

_ODDS = 200
# "It is measuring" and "it is measured" are both grammatical, and only the sense tells them apart.
_VOICE_ODDS = 5000
_TAKE_A_BARE_VERB = closed.MODALS | closed.DO | {"cannot", "ca", "wo", "'ll"}
_AUXILIARIES = closed.BE | closed.HAVE | _TAKE_A_BARE_VERB | {"to"}
_TAKE_EITHER_FORM = closed.words("feel hear notice see watch")  # "saw him run", "saw him running"
_DISAGREEING = {
    "am": "is", "is": "are", "are": "is", "was": "are", "were": "is",
    "has": "have", "have": "has", "does": "do", "do": "does",
}  # fmt: skip
_LEMMA_OF_AUXILIARY = {"be": closed.BE, "have": closed.HAVE, "do": closed.DO | {"done", "doing"}}


def verb_point(gap: TaggedGap) -> Point:
    (verb,), before = gap.key, governing(gap.before)
    if len(before) > 1 and before[-1].plain in closed.SUBJECTS:  # "Have you got …?"
        inverted = governing(before[:-1])
        before = inverted if inverted and inverted[-1].plain in _AUXILIARIES else before
    previous, number = before[-1].plain if before else "", subject_number(before)
    forms = _other_forms(verb.plain, verb.lemma)
    own = forms_of(verb.plain, Pos.VERB)
    is_governed = previous in _AUXILIARIES | closed.PREPOSITIONS
    is_finite = not is_governed and (bool(number) or not {"VBZ", "VBD"}.isdisjoint(verb.forms))

    wrong = dict(forms)
    if not is_governed and own != ("VBG",):
        wrong = {form: word for form, word in forms.items() if word != forms.get("VBD")}
        if "VBD" in own:  # A story can be told in the present too.
            agreeing = {Number.SINGULAR: ["VBZ"], Number.PLURAL: ["VB"]}.get(number, ["VB", "VBZ"])
            wrong = {form: word for form, word in wrong.items() if form not in agreeing}
    if not is_finite and any(word.lemma in _TAKE_EITHER_FORM for word in before):
        wrong = {form: word for form, word in wrong.items() if form not in ("VB", "VBG")}
    suspects = {
        word: _VOICE_ODDS if previous in closed.BE and form in ("VBG", "VBN") else _ODDS
        for form, word in wrong.items()
    }

    impossible = [f"to {verb.lemma}"] if is_finite or previous in _TAKE_A_BARE_VERB else []
    if is_finite and _is_only_a_bare_verb(verb.lemma):
        helpers = ("were", "have") if number is Number.PLURAL else ("was", "has")
        impossible += [f"{helper} {verb.lemma}" for helper in helpers]
    return Point(
        Kind.VERB,
        suspects,
        tuple(impossible),
        verb.lemma,
        tuple(dict.fromkeys(forms.values())),
        suits_typing=verb.plain != verb.lemma and (not is_finite or fixes_the_tense(gap)),
    )


def phrase_point(gap: TaggedGap) -> Point | None:
    """A verb with its auxiliaries, as "has been" and "is looking for" are."""
    words = [word.plain for word in gap.key]
    verbs = [at for at, word in enumerate(gap.key) if at and _lemma(word)]
    if not verbs or words[0] not in _AUXILIARIES:
        return None
    at = next((at for at in verbs if words[at] not in _AUXILIARIES), verbs[-1])
    base, lead = _lemma(gap.key[at]), governing(gap.key[:at])
    helper = lead[-1].plain if lead else ""
    if helper not in _AUXILIARIES:  # "Do the washing" is vocabulary.
        return None
    forms = _other_forms(words[at], base)
    if helper in closed.BE | closed.HAVE:
        names = ["VB"] * _is_only_a_bare_verb(base) + ["VBG"] * (helper in closed.HAVE) + ["VBZ"]
        names += ["VBD"] * (inflect(base, "VBD") != inflect(base, "VBN"))
    else:
        names = ["VBZ", "VBG", "VBD", "VBN"]
    wrong = [forms[name] for name in names if name in forms]
    wrong += [f"to {base}"] * (helper in _TAKE_A_BARE_VERB)
    phrases = [[*words[:at], form, *words[at + 1 :]] for form in wrong]
    if other := _DISAGREEING.get(words[0]):
        phrases = [[other, *words[1:]], *phrases, *([other, *each[1:]] for each in phrases)]
    impossible = tuple(" ".join(phrase).replace(" n't", "n't") for phrase in phrases)
    kind = Kind.AUXILIARY if base in _LEMMA_OF_AUXILIARY else Kind.VERB
    return Point(kind, {}, impossible, " ".join([base, *words[at + 1 :]]))


def _lemma(word: Word) -> str:
    """Of a verb, which the tagger does not give for "be", "have" and "do"; else empty."""
    auxiliary = (base for base, forms in _LEMMA_OF_AUXILIARY.items() if word.plain in forms)
    return next(auxiliary, word.lemma if word.pos is Pos.VERB else "")


def _other_forms(word: str, base: str) -> dict[str, str]:
    """By their tags. "Learnt" is the same form as "learned", and "travelled" has "travelling"."""
    own = ("VBD", "VBN") if word == "got" else forms_of(word, Pos.VERB)  # The tables say "gotten".
    forms = {form: inflect(base, form) or "" for form in FORMS[Pos.VERB] if form not in own}
    if base.endswith("l") and word.startswith(f"{base}l"):
        forms = {form: re.sub(r"(?<!l)l(?=ed$|ing$)", "ll", other) for form, other in forms.items()}
    return {form: other for form, other in forms.items() if other and other != word}


def _is_only_a_bare_verb(base: str) -> bool:
    """So that "was" and "has" cannot precede it, as they can "open", "work" and "put"."""
    shares = readings(base)
    return (
        inflect(base, "VBN") != base
        and shares.get(Pos.ADJECTIVE, 0) < 0.05
        and shares.get(Pos.VERB, 0) > 0.6
    )
