"""Commands for instructors and contributors. Each runs in the folder that has mkdocs.yml."""

from pathlib import Path

import click

from .addresses import LIST, Addresses
from .loading import open_course


@click.group()
def bayesdocs() -> None:
    """Make and look after a course. To build its site, run `mkdocs build`."""


@bayesdocs.command()
def addresses() -> None:
    """Add new pages and anchors to addresses.txt, so that links to them last."""
    new = Addresses(Path(LIST)).add(open_course(Path()))
    click.echo("\n".join([*new, f"Added {len(new)} to {LIST}."]))
