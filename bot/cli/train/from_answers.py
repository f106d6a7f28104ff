"""`--from-answers`: retrain a model from the bot's own records."""

import click

from_answers_option = click.option(
    "--from-answers",
    is_flag=True,
    help="Continue the shipped model from the bot's own records. The result serves only if it is "
    "better on held-out items and no less reliable. The bot may keep running.",
)


def train_from_answers(model: str) -> None:
    context = click.get_current_context()
    given = [
        parameter.get_error_hint(context)
        for parameter in context.command.params
        if parameter.name not in (None, "from_answers")
        and context.get_parameter_source(str(parameter.name))
        is click.core.ParameterSource.COMMANDLINE
        and context.params[str(parameter.name)] not in (None, ())
    ]
    if given:
        raise click.UsageError(f"--from-answers stands alone: leave out {', '.join(given)}.")

    from bot.jobs.retraining import learn
    from bot.settings import load_settings
    from engine.versions import Model

    click.echo("\n".join(learn(Model(model), load_settings().database_url)))
