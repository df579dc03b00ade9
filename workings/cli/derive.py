"""`workings derive`."""

from itertools import groupby
from pathlib import Path

import click

from workings.cli.options import notation_option, output_option
from workings.cli.output import show


@click.command()
@click.argument("name", required=False)
@notation_option
@output_option
def command(name: str | None, notation: str, output: Path | None) -> None:
    """Print a proved derivation. Without NAME, list them all."""
    if name:
        from workings.deriving import derive

        show(derive(name, notation), output)
        return

    from derivations.catalogue import TOPICS, entries
    from workings.pages import Block, Document, Heading, Table

    blocks: list[Block] = []
    for topic, group in groupby(entries().values(), key=lambda entry: entry.topic):
        rows = [[entry.name, entry.title] for entry in group]
        blocks += [Heading(TOPICS[topic]), Table(["name", "what it shows"], rows, labels=2)]
    show(Document("", blocks), output)
