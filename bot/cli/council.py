"""`wood council`: serving a council's models."""

import typer

app = typer.Typer(help="Serve, score and tune a council's models.", no_args_is_help=True)
