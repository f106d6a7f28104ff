"""German forms: HanTa's word classes, simplemma's lemmas and the masked model's genders."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from importlib import resources

from HanTa.HanoverTagger import HanoverTagger
from scipy.special import softmax
from simplemma.strategies.dictionaries import DefaultDictionaryFactory
from wordfreq import get_frequency_dict, zipf_frequency

from engine.language.english.lexicon import Pos
from engine.language.morphology import listed, table
from engine.language.morphology.shares import Row
from engine.models.inflected import piece_model

_RAREST = 2.7
_RAREST_ASKED = 3.4  # Rarer nouns get their gender from their ending or their last part.
_SURE_OF_GENDER = 0.75
_NOUNS_AT_ONCE = 500
_LEAST_SHARE = 0.05
_SHORTEST_HEAD = 4  # Of a compound, which gives it its gender.
_CASES = ("nom", "acc", "dat", "gen")


def rows() -> Iterator[Row]:
    tagger = HanoverTagger(str(resources.files("HanTa") / "morphmodel_ger.pgz"))
    lemma_of = DefaultDictionaryFactory().get_dictionary("de")
    known = {word: lemma_of[word] for word in lemma_of if word.isalpha() and _is_in_use(word)}
    known = {word: lemma for word, lemma in known.items() if not _is_swiss(word, known)}
    forms = defaultdict(list)
    for form, lemma in known.items():
        forms[lemma].append(form)
    infinitives = {lemma for lemma in forms if lemma.islower() and lemma.endswith("en")}
    common = [lemma for lemma in forms if zipf_frequency(lemma, "de") >= _RAREST_ASKED]
    genders = _genders(sorted(filter(str.istitle, common)))

    for word in sorted({form.lower() for form in known}):
        noun = word.capitalize()
        for tag, share in _tags(tagger, word):
            if tag == "NN":
                lemma = known.get(noun, "")
                if not lemma.istitle():
                    continue
                gender = _gender(lemma, genders) or ("n" if word in infinitives else "mfn")
                pos, cells = Pos.NOUN, _noun(noun, lemma, forms[lemma], gender)
            elif tag.startswith("VV") and word in known:
                lemma = tagger.analyze(word, pos=tag, taglevel=1)[0].lower()
                lemma = known[word] if known[word].endswith("n") else lemma
                pos, cells = Pos.VERB, _verb(word, lemma.lower(), tag, known)
            elif tag.startswith("ADJ") and word in known:
                stem, parts, _ = tagger.analyze(word, pos=tag, taglevel=3)
                lemma = stem if stem in known else known[word]
                pos, cells = Pos.ADJECTIVE, [_adjective(word, {kind for _, kind in parts}, tag)]
            else:
                continue
            form = noun if pos is Pos.NOUN else word
            yield from (Row(form, lemma, pos, cell, share / len(cells)) for cell in cells)


def _is_in_use(word: str) -> bool:
    return get_frequency_dict("de").get(word.casefold(), 0) >= 10 ** (_RAREST - 9)


def _is_swiss(word: str, known: Mapping[str, str]) -> bool:
    """After a diphthong, ss can only stand for ß."""
    return bool(re.search("(ie|ei|[aä]u)ss", word)) and word.replace("ss", "ß") in known


def _tags(tagger: HanoverTagger, word: str) -> list[tuple[str, float]]:
    scores = tagger.tag_word(word, casesensitive=False)
    chances = [(tag, math.exp(score - scores[0][1])) for tag, score in scores]
    total = sum(chance for _, chance in chances)
    return [(tag, c / total) for tag, c in chances if c / total >= _LEAST_SHARE or tag == "NN"]


def _genders(nouns: Sequence[str]) -> dict[str, str]:
    """By the article that the masked model puts before each noun, where it has no doubt."""
    model = piece_model("de")
    articles = [model.index[article] for article in ("der", "die", "das")]
    genders = dict.fromkeys(listed("de", "either_gender"), "mfn")
    for start in range(0, len(nouns), _NOUNS_AT_ONCE):
        some = nouns[start : start + _NOUNS_AT_ONCE]
        rows = model.fill([("", f" {noun} ist hier.") for noun in some])
        for noun, shares in zip(some, softmax(rows[:, articles], axis=1), strict=True):
            if shares.max() >= _SURE_OF_GENDER:
                genders.setdefault(noun.lower(), "mfn"[shares.argmax()])
    return genders


def _gender(lemma: str, genders: Mapping[str, str]) -> str:
    """Empty if it is unknown."""
    word = lemma.lower()
    if word in genders:
        return genders[word]
    endings: dict[str, str] = table("de")["gender_endings"]
    by_ending = (gender for gender, ending in endings.items() if re.search(f"({ending})$", word))
    heads = (word[at:] for at in range(3, len(word) - _SHORTEST_HEAD + 1))
    return next(by_ending, "") or next((genders[head] for head in heads if head in genders), "")


def _noun(form: str, lemma: str, forms: list[str], genders: str) -> list[str]:
    others = [other for other in forms if other != lemma and other.istitle()]
    others.sort(key=lambda other: -zipf_frequency(other, "de"))
    without_s = [other for other in others if not other.endswith("s")]
    if lemma.endswith(("er", "el", "en", "lein")) and genders != "f":
        # Väter, Muskeln, Lehrer
        with_n = [o for o in without_s if zipf_frequency(o, "de") > zipf_frequency(lemma, "de")]
        plural = next(iter([o for o in without_s if len(o) == len(lemma)] + with_n), lemma)
    elif lemma[-1] in "aiouy" and f"{lemma}s" in others:
        plural = f"{lemma}s"
    else:
        # "Kindern" and "Jahren" may be commoner than the plurals that they are made from.
        plurals = [o for o in without_s if not (o[:-1] in without_s and _is_a_dative(o))]
        marked = [o for o in plurals if o.endswith("er") or not o.startswith(lemma[:-1])]
        plural = next(iter(marked + plurals + others), "")
    is_weak = (
        genders == "m"
        and plural.endswith("n")
        and plural != lemma
        and (
            lemma.endswith("e")
            or (f"{lemma}s" not in others and f"{lemma}es" not in others)
            or lemma.endswith(("ent", "ant", "ist", "mensch", "Mensch"))
        )
    )

    cells = []
    if form == lemma:
        cases = {"f": _CASES, "m": _CASES[: 1 if is_weak else 3], "n": _CASES[:3]}
        cells += [f"{gender}.{case}" for gender in genders for case in cases[gender]]
    elif form in (f"{lemma}s", f"{lemma}es", f"{lemma}ses"):
        cells += [f"{gender}.gen" for gender in genders if gender != "f"]
    if form == plural:
        cells += ["p.nom", "p.acc", "p.gen", *["p.dat"] * form.endswith(("n", "s"))]
        cells += ["m.acc", "m.dat", "m.gen"] * is_weak
    elif form == f"{plural}n":
        cells.append("p.dat")
    return cells


def _is_a_dative(form: str) -> bool:
    """Not "Staaten", whose "Staate" is only an old singular."""
    return form[-1] == "n" and zipf_frequency(form[:-1], "de") > zipf_frequency(form, "de") - 1


def _verb(form: str, lemma: str, tag: str, known: Mapping[str, str]) -> list[str]:
    if tag == "VV(PP)" and form == lemma and not re.match(table("de")["own_participle"], form):
        return []
    if tag != "VV(FIN)":
        return {"VV(INF)": ["W"], "VV(PP)": ["K"], "VV(IZU)": ["Z"]}.get(tag, [])
    stem = lemma.removesuffix("n").removesuffix("e")
    if form == lemma:
        cells = ["P1p", "P3p"]
    elif form == stem:  # An imperative.
        cells = []
    elif form == f"{stem}e":
        cells = ["P1s"]
    elif form.endswith("st") and not re.search("[sß]$|st$", stem):
        cells = ["P2s"]
    elif form.endswith("t") and (form.startswith(stem) or not stem.endswith(("t", "d"))):
        cells = ["P3s"]
    elif re.search("[äöü]", form) and not re.search("[äöü]", stem):
        cells = ["P3s"] if form.endswith("t") else ["C3p" if form.endswith("en") else "C3s"]
    elif form.endswith("en"):
        cells = ["I1p", "I3p"]
    elif form.endswith("te") or f"{form}en" in known:  # Only a past has such a plural.
        cells = ["I1s", "I3s"]
    else:
        cells = ["P3s"] if form.endswith("t") else []
    # "anfängt" can only end a clause, where "beginnt" can also stand second.
    is_separable = re.match(table("de")["separable"], lemma)
    return [f"{cell}.last" for cell in cells] if is_separable else cells


def _adjective(form: str, parts: set[str], tag: str) -> str:
    degree = "er" if "ADJ_COMP" in parts else "st" if "ADJ_SUP" in parts else ""
    ending = re.search("e[mnrs]?$", form) if tag == "ADJ(A)" else None
    return f"{degree}-{ending[0] if ending else ''}"
