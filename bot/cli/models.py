"""`clozebot models`: the versions that were learned from use."""

import click


@click.group(invoke_without_command=True)
@click.pass_context
def models(context: click.Context) -> None:
    """List the models learned from use. A * marks the one that serves."""
    if context.invoked_subcommand:
        return

    from engine.versions import SHIPPED, Model, Versions

    for model in Model:
        versions = Versions(model)
        marks = {versions.serving(): "*"}
        click.echo(f"{marks.get(SHIPPED, ' ')} {model} {SHIPPED}: shipped")
        for version in versions.all():
            state = "" if versions.is_usable(version) else ", for another release"
            mark = marks.get(version.number, " ")
            click.echo(f"{mark} {model} {version.number}: learned {version.made_at}{state}")
            click.echo("\n".join(f"    {line}" for line in version.report))
        if versions.state.paused:
            click.echo(f"  Paused until you run `clozebot train {model} --from-answers`.")


@models.command()
@click.argument("model", type=click.Choice(["ranker", "grader"]))
@click.option(
    "--to",
    type=click.IntRange(0),
    help="A version's number; 0 is the shipped one.  [default: the one that served before]",
)
def rollback(model: str, to: int | None) -> None:
    """Serve an earlier version, from the worker's next job on.

    The worker then leaves this model alone until you train it with --from-answers.
    """
    from engine.versions import Model, Versions

    click.echo(f"Version {Versions(Model(model)).roll_back(to)} of the {model} serves from now on.")
