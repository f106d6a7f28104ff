"""`clozebot setup`: do now what the first quiz would otherwise wait for."""

import click


@click.command()
def setup() -> None:
    """Download the language models and build the word index, once."""
    from engine.cache import cache_folder
    from engine.distractors.generator import Generator
    from engine.items import Gap

    Generator.load().offer([Gap("Bees make ____ from nectar.", "honey")])
    click.echo(f"The models are ready in {cache_folder()}.", err=True)
