"""What we know of each language."""

LANGUAGES = ("en", "de", "fr", "es")
