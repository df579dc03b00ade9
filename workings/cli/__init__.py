"""The `workings` command. Each subcommand is the `command` of the module with its name."""

import atexit
import gc
from importlib import import_module
from typing import Any

import click

from derivations.errors import WorkingsError

COMMANDS = ["derive", "explain", "minimize", "check", "fit", "sheet", "exercises", "mark"]


class InputError(click.ClickException):
    exit_code = 2


class Commands(click.Group):
    """Loads only the subcommand that runs, and turns a user's error into one message."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"workings.cli.{cmd_name}").command if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except WorkingsError as error:
            raise InputError(str(error)) from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="workings")
def main() -> None:
    """Derive, prove and check the algebra of linear regression, and write worked solutions."""
    # In so short a process the collector spends a fifth of the time re-scanning imported modules.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
