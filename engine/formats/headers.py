"""What the names at the top of a table's columns mean."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

MAX_COLUMNS = 200
MAX_NAME_CHARACTERS = 120


class Role(Enum):
    """In a name of several words the earliest role here wins: `wrong answer`, `German word`."""

    OTHER = auto()
    WRONG = auto()
    RIGHT = auto()
    OPTION = auto()
    HINT = auto()
    LANGUAGE = auto()
    ANSWER = auto()
    PROMPT = auto()


# In English, German, French, Spanish and Dutch, without accents.
_WORDS = {
    Role.OTHER: """id nr no number nummer tag tags unit lesson lektion chapter kapitel page seite
        note notes notiz comment kommentar example beispiel beispielsatz type kind category topic
        level reading pronunciation aussprache feedback explanation points time past
        participle""",
    Role.WRONG: """wrong incorrect distractor distractors distraktor distraktoren falsch falsche
        fausse mauvaise incorrecta fout""",
    Role.RIGHT: "correct right key richtig richtige correcte bonne correcta juist",
    Role.OPTION: "option choice alternative auswahl choix opcion optie",
    Role.HINT: "hint hinweis tipp indice pista",
    Role.ANSWER: """answer answers back definition meaning translation solution target antwort
        antworten ruckseite bedeutung ubersetzung losung ziel zielsprache reponse verso traduction
        sens respuesta traduccion significado definicion antwoord vertaling betekenis
        erklarung beschreibung description""",
    Role.PROMPT: """question prompt front term word words expression phrase stem sentence source
        origin original vocab vocabulary kanji frage vorderseite begriff wort vokabel vokabeln
        satz aufgabe ausgangssprache mot terme recto pregunta palabra termino vraag woord
        verb infinitive infinitiv fremdwort fachbegriff""",
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split()}
_LANGUAGE_NAMES = (
    "english englisch anglais ingles engels inglese en eng",
    "german deutsch allemand aleman duits tedesco de ger",
    "french franzosisch francais frances frans francese fr",
    "spanish spanisch espagnol espanol spaans spagnolo es",
    "italian italienisch italien italiano italiaans",
    "dutch niederlandisch neerlandais neerlandes nederlands nl",
    "latin latein lateinisch latijn",
    "portuguese portugiesisch portugais portugues",
    "russian russisch russe ruso русскии",
    "ukrainian ukrainisch украінська",
    "polish polnisch polski",
    "czech tschechisch cestina cesky",
    "turkish turkisch turkce",
    "swedish schwedisch svenska",
    "greek griechisch",
    "arabic arabisch",
    "chinese chinesisch mandarin 中文",
    "japanese japanisch 日本語",
    "korean koreanisch",
    "l1 native muttersprache",
    "l2 foreign fremdsprache",
)
_LANGUAGES = {name: names for names in _LANGUAGE_NAMES for name in names.split()}
_FILLERS = {"text", "side", "the", "language", "card", "s"}
# Kahoot's `Question - max 120 characters`, `Correct answer(s) - choose at least one`.
_EXPLANATION = re.compile(r"\s[-–]\s(?=max|choose|[0-9])|\s\(|\n")
_WORD = re.compile(r"[^\W\d_]+|\d+")
_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])")
_UNIT = re.compile(
    r"(?i)(?:unit[eé]?|unidad|lesson|lektion|leçon|lección|chapter|kapitel|chapitre) ([0-9]+)"
)
_COUNTER = re.compile(r"\d+|[a-h]")


@dataclass(frozen=True)
class Layout:
    """Which columns hold what. With `options`, the answer may be an option's number or letter."""

    prompt: int
    answer: int
    wrong: Sequence[int] = ()
    options: Sequence[int] = ()
    hint: int | None = None

    @property
    def columns(self) -> set[int | None]:
        return {self.prompt, self.answer, self.hint, *self.wrong, *self.options}


def _words(name: str) -> list[str]:
    if len(name) > MAX_NAME_CHARACTERS:
        return []
    name = _EXPLANATION.split(name.strip())[0].replace("#", " number ")
    name = _CAMEL_CASE.sub(" ", name).casefold()
    bare = "".join(c for c in unicodedata.normalize("NFD", name) if not unicodedata.combining(c))
    return [bare] if bare in _LANGUAGES else _WORD.findall(bare)


def _role(words: list[str]) -> Role | None:
    counters = [word for word in words if _COUNTER.fullmatch(word)]
    named = [word for word in words if word not in counters and word not in _FILLERS]
    if not named:
        return Role.OPTION if len(words) == 1 and counters and words[0].isalpha() else None
    roles = [Role.LANGUAGE if word in _LANGUAGES else _ROLES.get(word) for word in named]
    known = [role for role in roles if role]
    if len(known) < len(roles):
        return None
    role = min(known, key=lambda role: role.value)
    return Role.OPTION if role is Role.ANSWER and counters and len(named) == 1 else role


def _columns(names: Sequence[str]) -> dict[Role | None, list[int]]:
    """The columns of each role. Of two in one language, only the first counts."""
    columns: dict[Role | None, list[int]] = {role: [] for role in (*Role, None)}
    languages: set[str] = set()
    for column, name in enumerate(names[:MAX_COLUMNS]):
        words = _words(name)
        role = _role(words)
        if role is Role.LANGUAGE:
            language = next(_LANGUAGES[word] for word in words if word in _LANGUAGES)
            if language in languages:
                continue
            languages.add(language)
        if name.strip():
            columns[role].append(column)
    # The key `B` means the column named B, wherever it stands.
    columns[Role.OPTION].sort(key=lambda n: [*filter(_COUNTER.fullmatch, _words(names[n]))])
    return columns


def is_heading(prompt: str, answer: str) -> bool:
    """`Unit 3: Animals` has two sides too, but only one of them has the number."""
    sides = ((prompt, answer), (answer, prompt))
    return any((unit := _UNIT.match(a.strip())) and unit[1] not in b for a, b in sides)


def is_half_a_header(names: Sequence[str]) -> bool:
    """For a row with no layout: whether it names options or a language, and lacks only a side."""
    columns = _columns(names)
    is_list = bool(columns[Role.LANGUAGE] and columns[Role.OTHER])
    return not columns[None] and (is_list or len(columns[Role.OPTION]) > 2)


def layout_of(names: Sequence[str]) -> Layout | None:
    """None if the row is no header. `Frage, question` and `Deutsch, German` are cards."""
    columns = _columns(names)
    options = columns[Role.OPTION] if len(columns[Role.OPTION]) > 1 else []
    answers = columns[Role.ANSWER] + columns[Role.RIGHT]
    if options or columns[Role.WRONG]:
        answers = columns[Role.RIGHT] + columns[Role.ANSWER]
    prompts, spare = columns[Role.PROMPT][:1], columns[Role.LANGUAGE]
    if len(spare) > 1 and not (prompts and columns[Role.ANSWER]):
        return Layout(spare[0], spare[1])
    # Among known names of different kinds, a single unknown one is the side that is missing.
    if len(columns[None]) == 1 and sum(bool(columns[role]) for role in Role) > 1:
        spare = spare + columns[None]
    if not prompts:
        prompts, spare = spare[:1], spare[1:]
    answers = answers or ([] if options else spare)
    if not prompts or not answers:
        return None
    hint = next(iter(columns[Role.HINT]), None)
    return Layout(prompts[0], answers[0], columns[Role.WRONG], options, hint)
