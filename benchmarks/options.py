"""The arguments and options that several benchmarks take."""

from pathlib import Path

import click

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
OUTPUT = click.Path(file_okay=False, path_type=Path)

postgresql = click.option("--postgresql", metavar="URL", help="Use this database, AND EMPTY IT.")
webhook = click.option("--webhook", is_flag=True, help="Receive by webhook, not by polling.")
