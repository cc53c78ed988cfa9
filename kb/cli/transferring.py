"""The commands that move cases in and out as files."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kb.cli.faults import Fault
from kb.cli.knowledge import knowledge_base
from kb.cli.opening import open_knowledge_base
from kb.cli.options import examples
from kb.cli.output.blocks import one_line

if TYPE_CHECKING:
    from cases.formats.files import Batch

PATHS = click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))


@click.command("import", epilog=examples("dejalog import our-cases/ old-tickets.csv --dry-run"))
@PATHS
@click.option("--dry-run", is_flag=True, help="Say what would change, and change nothing.")
@click.option("--force", is_flag=True, help="Overwrite cases that were edited on the site.")
def import_(paths: tuple[Path, ...], dry_run: bool, force: bool) -> None:
    """Import files or folders of cases or threads, updating by slug."""
    batch = _read(paths)
    report = knowledge_base(writing=True).import_cases(batch, force=force, dry_run=dry_run)
    for slug in report["kept"]:
        click.echo(
            f"{one_line(slug)}: edited on the site, so kept. --force overwrites it.", err=True
        )
    kinds = ("created", "updated", "unchanged", "kept")
    counts = ", ".join(f"{len(report[kind])} {kind}" for kind in kinds)
    click.echo(f"Dry run, nothing changed: {counts}." if dry_run else f"{counts}.")


@click.command(epilog=examples("dejalog export our-cases/", "dejalog export cases.jsonl"))
@click.argument("destination", type=click.Path(path_type=Path))
@click.option(
    "--format",
    "file_format",
    type=click.Choice(["md", "jsonl", "csv"]),
    help="By default, what DESTINATION's name ends in, or else md.",
)
def export(destination: Path, file_format: str | None) -> None:
    """Export every case: a SLUG.md each into a folder, or all into a .jsonl or .csv file."""
    if os.environ.get("DEJALOG_URL"):
        click.echo("Exporting this machine's cases, not those at DEJALOG_URL.", err=True)
    open_knowledge_base()
    from cases.services.exporting import FORMATS, export_to

    suffix = destination.suffix.lower().lstrip(".")
    try:
        count = export_to(destination, file_format or (suffix if suffix in FORMATS else "md"))
    except OSError as error:
        raise Fault(f"Cannot write to {destination}: {error.strerror}") from error
    click.echo(f"Exported {count} cases to {destination}.")


@click.command(epilog=examples("dejalog check our-cases/"))
@PATHS
def check(paths: tuple[Path, ...]) -> None:
    """Validate files or folders of cases, with no knowledge base. For CI."""
    click.echo(f"{len(_read(paths).records)} cases, no problems.")


def _read(paths: tuple[Path, ...]) -> "Batch":
    from cases.formats.files import read_paths

    batch = read_paths(paths)
    for finding in (*batch.remarks, *batch.problems):
        click.echo(one_line(str(finding)), err=True)
    if batch.problems:
        raise Fault("Nothing was changed: mend the problems above.")
    return batch
