"""`clozebot setup`: do now what the first quiz would otherwise wait for."""

import click


@click.command()
def setup() -> None:
    """Download the language models and build the word indexes, once."""
    from engine.cache import cache_folder
    from engine.distractors.generator import Generator
    from engine.grading.judge import warm_up
    from engine.items import Gap
    from engine.language.lexicon import LANGUAGES

    Generator.load().offer([Gap("Bees make ____ from nectar.", "honey")])
    for language in LANGUAGES:
        warm_up(language)
    click.echo(f"The models are ready in {cache_folder()}.", err=True)
