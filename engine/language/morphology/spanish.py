"""Spanish forms: spaCy's lemmas by word class, inflected by rule, and simplemma's verb forms."""

import gzip
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from importlib.resources import files

from simplemma.strategies.dictionaries import DefaultDictionaryFactory
from wordfreq import top_n_list, zipf_frequency

from engine.language.english.lexicon import Pos
from engine.language.morphology import listed, table
from engine.language.morphology.shares import Row, shared_out

_WORDS_CONSIDERED = 100_000
_NOUN_IN_USE = 3.5  # The Zipf frequency of "poderes" and "deberes", but not of "partires".
_UNSTRESSED = str.maketrans("áéíóú", "aeiou")
_STRESSED_END = re.compile(r"[áéíó][ns]$")


def rows() -> Iterator[Row]:
    source = files("spacy_lookups_data") / "data" / "es_lemma_index.json.gz"
    lemmas = json.loads(gzip.decompress(source.read_bytes()))
    lemma_of = DefaultDictionaryFactory().get_dictionary("es")
    common = [word for word in top_n_list("es", _WORDS_CONSIDERED) if word in lemma_of]
    forms = defaultdict(list)
    for word in common:
        forms[lemma_of[word]].append(word)

    nouns = {word for word in lemmas["noun"] if word in lemma_of}
    # The lists come from newspapers, which seldom speak of spoons or squirrels.
    unlisted = forms.keys() - {*nouns, *lemmas["adj"]}
    verbs = {word for word in forms if _is_verb(word, lemma_of.get(word[:-2] + _gerund(word)))}
    verbs |= {word for word in lemmas["verb"] if re.search("[aeií]r$", word)}
    adverbs = {word for word in unlisted if word.endswith("mente")}
    unlisted = {word for word in unlisted - verbs - adverbs if _plural(word) in forms[word]}
    unlisted = {word for word in unlisted if f"{word}n" not in lemma_of}  # "quiera" is a verb.
    nouns -= {verb for verb in verbs if zipf_frequency(_plural(verb), "es") < _NOUN_IN_USE}
    adjectives = {word for word in unlisted if _looks_like_an_adjective(word, forms[word])}

    found = [Row(word, word, Pos.ADVERB, "adverb") for word in adverbs]
    found += [row for word in nouns | unlisted - adjectives for row in _noun(word, forms[word])]
    found += [row for word in {*lemmas["adj"], *adjectives} for row in _adjective(word)]
    found += [row for word in verbs for row in _verb(word, forms[word])]
    return shared_out((row for row in found if row.form.isalpha() and row.form.islower()), "es")


def _gerund(verb: str) -> str:
    return "ando" if verb.endswith("ar") else "iendo"


def _is_verb(word: str, lemma_of_its_gerund: str | None) -> bool:
    return word.endswith(("ar", "er", "ir")) and lemma_of_its_gerund == word


def _looks_like_an_adjective(word: str, forms: list[str]) -> bool:
    return word.endswith(("al", "ble", "nte")) or (word[-1] == "o" and f"{word[:-1]}a" in forms)


def _plural(word: str) -> str:
    if stressed := re.fullmatch(r"(.*)([aeiou])([^aeiou]+en)", word):  # joven, jóvenes
        return f"{stressed[1]}{'áéíóú'['aeiou'.index(stressed[2])]}{stressed[3]}es"
    if _STRESSED_END.search(word) and word != "país":
        return word.translate(_UNSTRESSED) + "es"
    if word[-1] in "aeiouáéó":
        return f"{word}s"
    if word[-1] == "s" and len(word) > 4:
        return word
    return f"{word[:-1]}ces" if word[-1] == "z" else f"{word}es"


def _declined(form: str, lemma: str, pos: Pos, genders: str) -> Iterator[Row]:
    for gender in genders:
        yield Row(form, lemma, pos, f"{gender}s")
        yield Row(_plural(form), lemma, pos, f"{gender}p")


def _genders(noun: str) -> str:
    for name, genders in (("masculine", "m"), ("feminine", "f"), ("either_gender", "mf")):
        if noun in listed("es", name):
            return genders
    endings: dict[str, str] = table("es")["gender_endings"]
    return next(genders for genders, ending in endings.items() if re.search(f"({ending})$", noun))


def _noun(noun: str, forms: list[str]) -> Iterator[Row]:
    if re.search("[^áéó][aeo]s$", noun):  # Listed in the plural: gafas, alrededores
        yield Row(noun, noun, Pos.NOUN, "fp" if noun.endswith(("as", "iones", "ades")) else "mp")
        return
    yield from _declined(noun, noun, Pos.NOUN, _genders(noun))
    feminine = _feminine(noun)
    if noun.endswith(("or", "ero")) and feminine != noun and feminine in forms:
        yield from _declined(feminine, noun, Pos.NOUN, "f")


def _feminine(word: str) -> str:
    if word.endswith("o"):
        return f"{word[:-1]}a"
    if re.search("[dts]or$|ñol$|uz$", word) or word.endswith(("án", "ón", "és")):
        return word[:-2] + word[-2:].translate(_UNSTRESSED) + "a"
    return word


def _adjective(adjective: str) -> Iterator[Row]:
    yield from _declined(adjective, adjective, Pos.ADJECTIVE, "m")
    yield from _declined(_feminine(adjective), adjective, Pos.ADJECTIVE, "f")


def _verb(verb: str, forms: list[str]) -> Iterator[Row]:
    """The forms' cells go by their endings, which irregular verbs share."""
    conjugation = "ar" if verb.endswith("ar") else "er"
    endings = table("es")["verb_endings"] | table("es")[f"{conjugation}_endings"]
    # simplemma gives each form one lemma, so "trabajo" and "llamada" are missing from their verbs.
    stem = verb[:-2]
    regular = ("o", "a", "as", "ado", "ada", "ados", "adas") if conjugation == "ar" else ()
    taken = [stem + ending for ending in regular or ("e", "ido", "ida", "idos", "idas")]
    if not any(form.endswith("n") and form[:-2] == stem for form in forms):
        taken = [form for form in taken if "d" in form[len(stem) :]]
        taken += [
            form[:-1] for form in forms if re.search("[^í][ae]n$", form) and "ra" not in form[-3:]
        ]
    yield Row(verb, verb, Pos.VERB, "W")
    for form in {*forms, *taken} - {verb}:
        if zipf_frequency(form, "es") and (cells := _cells(form, stem, endings)):
            yield from (Row(form, verb, Pos.VERB, cell) for cell in cells.split())


def _cells(form: str, stem: str, endings: dict[str, str]) -> str:
    irregular: dict[str, str] = table("es")["irregular_endings"]
    for ending, cells in irregular.items():
        if form.endswith(ending) and not (form.startswith(stem) and form[len(stem) :] in endings):
            return cells
    # The longest ending that leaves about the whole stem: "prepara" is no "prep-ara".
    fitting = [e for e in endings if form.endswith(e) and len(form) - len(e) >= len(stem) - 1]
    exact = [ending for ending in fitting if form == stem + ending]
    return endings[max(exact or fitting, key=len)] if fitting else ""
