"""The operator's settings, from `CLOZEBOT_*` environment variables."""

import os
import re
from difflib import get_close_matches
from typing import Annotated

from platformdirs import user_data_path
from pydantic import Field, HttpUrl, SecretStr, ValidationError, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from engine.errors import SetupError

PREFIX = "CLOZEBOT_"
_READ_BY_THE_ENGINE = ("CACHE_DIR", "MODELS_DIR", "GRADER_DIR", "SEARXNG_URL")


def _default_database_url() -> str:
    return f"sqlite:///{user_data_path('clozebot') / 'clozebot.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX, env_ignore_empty=True, str_strip_whitespace=True
    )

    token: SecretStr = SecretStr("")
    teachers: Annotated[frozenset[int], NoDecode] = frozenset()
    database_url: str = Field(default_factory=_default_database_url, repr=False)
    api_url: HttpUrl = HttpUrl("https://api.telegram.org")
    tap_guard_seconds: float = Field(default=0.7, ge=0, le=10)
    retention_days: int | None = Field(default=None, ge=1)
    lease_seconds: float = Field(default=30, ge=4, le=3600)
    learn_every_hours: float = Field(default=24, ge=0, le=10_000)
    messages_per_second: float = Field(default=30, ge=1)
    chat_messages_per_second: float = Field(default=1, gt=0)
    api_timeout_seconds: float = Field(default=15, gt=0)
    webhook_url: HttpUrl | None = None
    webhook_secret: SecretStr = Field(default=SecretStr(""), validate_default=True)
    webhook_host: str = "127.0.0.1"
    webhook_port: int = Field(default=8080, ge=1, le=65535)
    status_host: str = "127.0.0.1"
    status_port: int = Field(default=9464, ge=0, le=65535)  # 0 for none

    @field_validator("webhook_secret")
    @classmethod
    def _check_secret(cls, secret: SecretStr, info: ValidationInfo) -> SecretStr:
        fits = re.fullmatch(r"[\w-]{16,256}", secret.get_secret_value(), re.ASCII)
        if info.data.get("webhook_url") and not fits:
            raise ValueError(
                "a webhook needs one, of 16 to 256 letters, digits, _ or -. "
                "`openssl rand -hex 32` makes one"
            )
        return secret

    @field_validator("teachers", mode="before")
    @classmethod
    def _split_ids(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        ids = re.findall(r"[^,;\s]+", value)
        if not all(user_id.isdecimal() for user_id in ids):
            raise ValueError("it takes numeric Telegram user ids separated by commas, not @names")
        return ids


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        faults = (
            f"{PREFIX}{str(fault['loc'][0]).upper()} is not valid: "
            f"{re.sub('^Input', 'it', fault['msg'].removeprefix('Value error, '))}."
            for fault in error.errors()
        )
        raise SetupError(" ".join(faults)) from None


def misspelt_settings() -> dict[str, str]:
    """The variables that are no setting but nearly one, each with that one."""
    known = [*(name.upper() for name in Settings.model_fields), *_READ_BY_THE_ENGINE]
    given = (name.removeprefix(PREFIX) for name in os.environ if name.startswith(PREFIX))
    return {
        PREFIX + name: PREFIX + meant
        for name in given
        for meant in get_close_matches(name.upper(), known, n=1)
        if meant != name.upper()
    }
