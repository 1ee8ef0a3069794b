"""The `wood` command."""

import sys
from collections.abc import Container, Sequence
from importlib import import_module
from typing import Annotated

import typer

from bot import logs
from engine.core.errors import SetupError

_NO_TOKEN = """\
There is no DISCORD_TOKEN, so the game will be played here. To take it to Discord:
  1. Make an application at https://discord.com/developers/applications
  2. On its Bot page, press Reset Token, and copy the token.
  3. Put DISCORD_TOKEN=that-token in a file named .env, and run this again.
"""

# Each has a module of its name, which holds a function of that name or else a group, `app`.
COMMANDS = {
    "serve": "Run the Discord bot and the observatory. Logs the invite link.",
    "play": "Play here, against house Patrons. With no terminal, they play among themselves.",
    "observatory": "Watch a stored or a simulated wood in a browser.",
    "simulate": "Play seeded games among house Patrons. Reports what happened, and who decided.",
    "doctor": "Check the settings, database, token and every model. Each fault has its cure.",
    "replay": "Verify stored chapters against their logs. It exits 1 if any comes out differently.",
    "backup": "Copy the database, even while the bot runs. It prints where the copy is.",
    "restore": "Put a backup in the database's place, with the bot stopped. The old file is kept.",
    "workshop": "Serve the creatures' ten tools over MCP. --host or --port implies --http.",
    "council": "Serve, try, score and tune a council's models.",
    "study": "Seeded experiments, with their intervals.",
}


def application(wanted: Container[str]) -> typer.Typer:
    """Only the `wanted` commands are imported, so that `wood --help` answers at once."""
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(wood)
    for name, summary in COMMANDS.items():
        module = import_module(f"bot.cli.{name}") if name in wanted else None
        if group := getattr(module, "app", None):
            app.add_typer(group, name=name, help=summary)
        else:
            app.command(name, help=summary)(getattr(module, name, lambda: None))
    return app


def wood(
    context: typer.Context,
    verbose: Annotated[bool, typer.Option("--verbose", "-v", help="Log in detail.")] = False,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Patrons of the Wood: omens, rumours and bluff in a forest of small models.

    With no command: serve if there is a Discord token, and play if there is none.
    """
    if version:
        from importlib import metadata

        typer.echo(metadata.version("patrons-of-the-wood"))
        raise typer.Exit
    logs.start(verbose=verbose)
    if context.invoked_subcommand is None:
        from bot.cli import play, serve
        from bot.settings import load_settings

        if load_settings().token:
            serve.serve()
        else:
            typer.echo(_NO_TOKEN, err=True)
            play.play()


def _require_text(args: Sequence[str]) -> None:
    """Python passes on bytes that are no text as lone surrogates, which nothing can write."""
    for arg in args:
        if (shown := arg.encode(errors="replace").decode()) != arg:
            raise SetupError(
                f"The argument {shown!r} holds bytes that are not UTF-8 text, shown here as ?. "
                "Type it again, or rename the file."
            )


def main(args: Sequence[str] | None = None) -> None:
    words = sys.argv[1:] if args is None else args
    try:
        _require_text(words)
        application(words)(args=args, prog_name="wood")
    except KeyboardInterrupt:  # while a command was being imported
        sys.exit(130)
    except SetupError as error:
        typer.echo(f"Error: {error}", err=True)
        sys.exit(2)
