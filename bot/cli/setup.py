"""`clozebot setup`: do now what the first quiz would otherwise wait for."""

import click


@click.command()
@click.option(
    "--language",
    type=click.Choice(["de", "fr", "es"], case_sensitive=False),
    multiple=True,
    help="Get ready for quizzes in this language too, and not on first use. May be repeated.",
)
@click.option(
    "--judge",
    is_flag=True,
    help="Get the judge's meaning models too. Otherwise the worker does, in the background.",
)
def setup(language: tuple[str, ...], judge: bool) -> None:
    """Download the language models and build the word indexes, once."""
    from engine.cache import cache_folder
    from engine.distractors.agreeing.stock import stock
    from engine.distractors.generator import Generator
    from engine.grading.judge import warm_up
    from engine.grading.meaning import MeaningJudge
    from engine.items import Gap
    from engine.language import LANGUAGES
    from engine.models.download import forget_downloads
    from engine.models.embedder import MINILM
    from engine.models.masked import ROBERTA
    from engine.models.proofreader import ENGLISH, proofreader

    click.echo("Setting up. The first time takes a few minutes, and can be interrupted.", err=True)
    for checkpoint in (MINILM, ROBERTA, ENGLISH):  # First, so that a bad connection shows at once.
        checkpoint.folder()
    Generator.load().offer([Gap("Bees make ____ from nectar.", "honey")])
    for code in LANGUAGES:
        warm_up(code)
    if judge:
        MeaningJudge.load().warm_up()
    for code in language:
        stock(code)
        proofreader(code)
    forget_downloads()
    click.echo(f"The models are ready in {cache_folder()}.", err=True)
