"""The limits of a quiz. The bot checks them too, so this module imports nothing."""

MAX_TEXT_CHARACTERS = 100_000
MAX_QUESTIONS = 100
MAX_STEM_CHARACTERS = 600
MAX_KEY_CHARACTERS = 60
DISTRACTORS_PER_QUESTION = 3
SPARES_PER_QUESTION = 4
