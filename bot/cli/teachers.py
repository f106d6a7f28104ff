import click

LARGEST_ID = 2**63 - 1


@click.command()
@click.option(
    "--remove",
    metavar="ID",
    type=click.IntRange(1, LARGEST_ID),
    help="End this person's teaching. Their classes pass to a co-teacher, or are archived.",
)
def teachers(remove: int | None) -> None:
    """List the invited teachers as CSV, or remove one. The bot may keep running."""
    import asyncio
    import sys

    from bot.classroom import teachers as rules
    from bot.settings import load_settings
    from bot.store import locks, people
    from bot.store.schema import open_database, read_once
    from bot.store.tables.school import Person
    from engine.formats.spreadsheet import write_rows

    settings = load_settings()
    if remove in settings.teachers:
        raise click.ClickException(f"Take {remove} out of CLOZEBOT_TEACHERS and restart first.")

    async def end_teaching() -> None:
        async with (
            open_database(settings.database_url, create=False) as database,
            database.write() as session,
        ):
            await locks.alone(session)
            person = await session.get(Person, remove)
            has_classes = person and await people.classes_of(session, person.id)
            if not (person and (person.invited_to_teach or has_classes)):
                raise click.ClickException(f"No teacher has the id {remove}.")
            await rules.remove(session, person, settings.teachers)

    if remove:
        asyncio.run(end_teaching())
        click.echo(f"{remove} no longer teaches.", err=True)
    else:
        invited = read_once(settings.database_url, people.invited_teachers)
        rows = [(each.id, each.teacher_name, each.invited_by) for each in invited]
        write_rows(sys.stdout, [("id", "name", "invited_by"), *rows])
