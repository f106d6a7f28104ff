"""The paper configuration on the command line: `clozebot train paper`, and `--config paper`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from engine.distractors.generator import Generator
    from engine.distractors.paper.generator import PaperGenerator

EXISTING = click.Path(exists=True, resolve_path=True)

searxng_option = click.option(
    "--searxng",
    metavar="URL",
    envvar="CLOZEBOT_SEARXNG_URL",
    show_envvar=True,
    help="Paper configuration: send each filled sentence to this SearXNG server, in place of "
    "searching the local index.",
)


def config_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the options that `load_generator` takes, other than the model's folder."""
    config = click.option(
        "--config",
        type=click.Choice(["default", "paper"]),
        default="default",
        show_default=True,
        help="paper is Ren and Zhu's generator: English only, and with no gate.",
    )
    ranker = click.option(
        "--ranker",
        metavar="NAME",
        help="Paper configuration: listwise (the default), pairwise, pointwise, none, or a "
        "baseline: tm, ed, revup, embsim+cf, bert, lr+rf, lr+lm.",
    )
    return config(ranker(searxng_option(command)))


def load_generator(
    model: Path | None, config: str, ranker: str | None, searxng: str | None
) -> "Generator | PaperGenerator":
    if config == "paper":
        from engine.distractors.paper.generator import PaperGenerator

        return PaperGenerator.load(model, ranker or "listwise", searxng)
    if ranker:
        raise click.UsageError("--ranker belongs to the paper configuration: add --config paper.")

    from engine.distractors.generator import Generator
    from engine.learning.versions import Model, Versions

    return Generator.load(model or Versions(Model.RANKER).serving_folder())


@click.command()
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write. Pass it to other commands as --model.",
)
@click.option(
    "--knowledge",
    metavar="wordnet|none|FILE",
    default="wordnet",
    show_default=True,
    help="The knowledge base. A FILE has Probase's layout, concept TAB instance TAB count, and "
    "may be gzipped. It is imported into the cache on first use.",
)
@click.option(
    "--corpus",
    type=EXISTING,
    help="A text file or a folder of .txt files, with a paragraph on each line, for the topics, "
    "word vectors and search index.  [default: WordNet's glosses]",
)
@click.option(
    "--search-corpus",
    type=EXISTING,
    multiple=True,
    help="More text for the search index alone. May be repeated.",
)
@click.option(
    "--negatives",
    type=click.IntRange(1, 100),
    default=40,
    show_default=True,
    help="Candidates sampled for each item from the generator's top 100.",
)
@click.option(
    "--without",
    metavar="GROUP",
    multiple=True,
    help="Features to ignore: embedding, contextual, morphological, pos, frequency, "
    "compositional or web. May be repeated.",
)
@searxng_option
def paper(
    files: tuple[Path, ...],
    out: Path,
    knowledge: str,
    corpus: str | None,
    search_corpus: tuple[str, ...],
    negatives: int,
    without: tuple[str, ...],
    searxng: str | None,
) -> None:
    """Train Ren and Zhu's rankers on JSON Lines FILES with "stem", "key" and "distractors"."""
    from engine.distractors.paper.generator import train
    from engine.distractors.paper.pipeline import BUILT_IN, Pipeline, Sources
    from engine.training.evaluation import read_labelled

    examples = [example for file in files for example in read_labelled(file)]
    knowledge = knowledge if knowledge in BUILT_IN else str(Path(knowledge).resolve())
    pipeline = Pipeline(Sources(knowledge, corpus, search_corpus), searxng)
    used = train(examples, pipeline, out, negatives, without)
    click.echo(f"Learned from {used} of {len(examples)} items.", err=True)
    click.echo(f"Use the model with --config paper --model {out}", err=True)
