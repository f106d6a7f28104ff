"""The `clozebot` command. Each command imports its own heavy parts, so `--help` is instant."""

import importlib
from typing import Any

import click
from dotenv import load_dotenv

from engine.errors import ClozebotError

# Each is the function of that name in the module of that name.
COMMANDS = (
    "run", "worker", "demo", "setup", "quiz", "distractors", "grade", "convert", "export", "train",
    "evaluate", "models", "backup", "restore", "move", "teachers",
)  # fmt: skip


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(importlib.import_module(f"bot.cli.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ClozebotError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Commands)
@click.version_option(package_name="clozebot")
def main() -> None:
    """Turn texts and word lists into quizzes, and run them in Telegram."""
    load_dotenv(".env", encoding="utf-8-sig")
