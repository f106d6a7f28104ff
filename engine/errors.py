"""Faults that the user can put right. Each message is one sentence that says how."""


class ClozebotError(Exception):
    """Shown to the user as it is, with no traceback."""

    @property
    def sentence(self) -> str:
        """The message, still translatable if it was made by `engine.sentences.sentence`."""
        message: str = self.args[0]
        return message


class InputError(ClozebotError):
    """A text, list or file cannot be used."""


class SetupError(ClozebotError):
    """A setting, a model or the database is missing or unusable."""
