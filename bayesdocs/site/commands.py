"""Commands for instructors and contributors. Each runs in the folder that has mkdocs.yml."""

import shutil
import sys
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


@bayesdocs.command()
@click.argument("old")
@click.argument("new", default="HEAD")
def diff(old: str, new: str) -> None:
    """List each number, answer and figure that differs between two commits, as Markdown."""
    from .changes import report, snapshot_at

    with click.progressbar([old, new], label="Running both commits", file=sys.stderr) as commits:
        before, after = map(snapshot_at, commits)
    click.echo(report(before, after))


@bayesdocs.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def new(folder: Path) -> None:
    """Write a small working course into a new or empty folder."""
    if folder.exists() and any(path.name != ".git" for path in folder.iterdir()):
        raise click.ClickException(
            f"{folder} is not empty. Name a new folder: nothing is overwritten."
        )
    shutil.copytree(Path(__file__).parent / "starter", folder, dirs_exist_ok=True)
    (folder / ".gitignore").write_text(".cache/\nsite/\n")
    click.echo(
        f"Wrote a course in {folder}. There, run `mkdocs serve`, and edit docs/lessons/seeds.md."
    )
