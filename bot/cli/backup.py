"""`wood backup`: a safe copy of the database, even while the bot runs."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import run


def backup(
    target: Annotated[
        Path | None,
        typer.Argument(help="A new file, or a folder. [default: backups/ in WOOD_DATA_DIR]"),
    ] = None,
) -> None:
    """Copy the database, even while the bot runs, and print where the copy is."""
    from datetime import UTC, datetime

    from bot.settings import load_settings
    from engine.store import back_up

    settings = load_settings()
    place = target.expanduser() if target else settings.data_dir / "backups"
    if place.is_dir() or not place.suffix:
        place /= f"wood-{datetime.now(UTC):%Y%m%d-%H%M%S}.db"
    run(back_up(settings.database, place))
    typer.echo(place)
