"""The `clozebot` command. Each command imports its own heavy parts, so `--help` is instant."""

import importlib
import io
import os
import signal
import sys
import threading
from pathlib import Path
from typing import Any

import click

from engine.errors import ClozebotError, InputError, SetupError

# Each is the function of that name in the module of that name.
COMMANDS = (
    "run", "worker", "demo", "setup", "quiz", "distractors", "grade", "convert", "export", "train",
    "evaluate", "models", "backup", "restore", "move", "teachers",
)  # fmt: skip
# These leave nothing half done, wherever they are stopped.
STOPPED_AT_ONCE = ("setup", "quiz", "distractors", "grade", "train", "evaluate")
SETTINGS = Path(".env")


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
        except BrokenPipeError:
            raise  # The reader has had enough, and click ends quietly.
        except OSError as error:
            place = f": {error.filename}" if error.filename else ""
            raise click.ClickException(f"{error.strerror or error}{place}") from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="clozebot")
@click.pass_context
def main(context: click.Context) -> None:
    """Turn texts and word lists into quizzes, and run them in Telegram."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Scripts get the same bytes whatever the system's locale.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As for the worker: see bot/processes.py.
    if context.invoked_subcommand in STOPPED_AT_ONCE:
        _leave_ctrl_c_to_the_system(context)
    if SETTINGS.is_file():
        _load_settings_file()


def _leave_ctrl_c_to_the_system(context: click.Context) -> None:
    """A KeyboardInterrupt waits for a model's call to end, and some imports swallow it."""
    is_main = threading.current_thread() is threading.main_thread()
    if is_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        context.call_on_close(lambda: signal.signal(signal.SIGINT, signal.default_int_handler))


def _load_settings_file() -> None:
    from dotenv import load_dotenv

    from engine.formats.text import decode

    try:
        load_dotenv(stream=io.StringIO(decode(SETTINGS.read_bytes()), newline=None))
    except InputError as fault:
        raise SetupError(f"{SETTINGS}: {fault}") from None
