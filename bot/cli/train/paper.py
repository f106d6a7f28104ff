"""`clozebot train paper`: Ren and Zhu's rankers."""

from pathlib import Path

import click

from bot.cli.options import FILE, FOLDER, Files, searxng_option

EXISTING = click.Path(exists=True, resolve_path=True)


@click.command("paper", short_help="Train Ren and Zhu's rankers.")
@click.argument("files", nargs=-1, required=True, type=FILE)
@click.option("--out", required=True, type=FOLDER, help="The model's folder, for --model.")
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
def train_paper(
    files: Files,
    out: Path,
    knowledge: str,
    corpus: str | None,
    search_corpus: tuple[str, ...],
    negatives: int,
    without: tuple[str, ...],
    searxng: str | None,
) -> None:
    """Train Ren and Zhu's rankers on JSON Lines FILES with "stem", "key" and "distractors"."""
    from engine.distractors.paper.pipeline import BUILT_IN, Pipeline, Sources
    from engine.training.evaluation import read_labelled
    from engine.training.paper import train

    examples = [example for file in files for example in read_labelled(file)]
    knowledge = knowledge if knowledge in BUILT_IN else str(Path(knowledge).resolve())
    pipeline = Pipeline(Sources(knowledge, corpus, search_corpus), searxng)
    used = train(examples, pipeline, out, negatives, without)
    click.echo(f"Learned from {used} of {len(examples)} items.", err=True)
    click.echo(f"Use the model with --config paper --model {out}", err=True)
