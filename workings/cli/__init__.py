"""The `workings` command. Each subcommand is the `command` of the module with its name."""

import atexit
import gc
import io
import sys
from contextlib import suppress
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

    def main(self, *args: Any, **kwargs: Any) -> Any:
        # Redirected output on Windows is cp1252, which has no Σ.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        return super().main(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except WorkingsError as error:
            raise InputError(str(error)) from None
        except MemoryError:
            raise InputError("There is not enough memory. Try a smaller input.") from None
        except OSError as error:
            if error.filename:
                raise InputError(f"Cannot use {error.filename}: {error.strerror}.") from None
            # A closed pipe or a full disk. Left open, the stream would fail again at exit.
            with suppress(OSError):
                sys.stdout.close()
            raise InputError(f"The output was cut short: {error.strerror}.") from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="workings")
def main() -> None:
    """Derive, prove and check the algebra of linear regression, and write worked solutions."""
    # In so short a process the collector spends a fifth of the time re-scanning imported modules.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
