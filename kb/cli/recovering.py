"""The operator's commands for keeping data and getting it back."""

import os
from pathlib import Path

import click

from kb.cli.faults import Fault
from kb.cli.opening import attempt
from kb.cli.options import examples


@click.command(epilog=examples("dejalog backup /var/backups/dejalog/"))
@click.argument("destination", type=click.Path(), default=".")
def backup(destination: str) -> None:
    """Write all data to DESTINATION, a new file or a folder. The server may go on running."""
    with attempt("back up"):
        from kb import backup_file, backups

        path = Path(destination)
        if path.is_dir() or destination.endswith(("/", os.sep)):
            path /= backup_file.dated_name("dejalog")
        if not path.parent.is_dir():
            raise Fault(f"There is no folder {path.parent}.")
        if path.exists():
            raise Fault(f"{path} already exists. Name a new file, or a folder.")
        backups.back_up(path)
    click.echo(path.absolute())


@click.command(epilog=examples("dejalog restore FILE"))
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--force", is_flag=True, help="Replace the data that is here, keeping a copy of it.")
def restore(file: Path, force: bool) -> None:
    """Load the backup in FILE, whether it was made from SQLite or from PostgreSQL."""
    with attempt("restore"):
        from kb import backups
        from kb.startup import build_indexes

        if kept := backups.restore(file, force=force):
            click.echo(f"What was here before is kept in {kept}.")
        build_indexes()
    click.echo(f"Restored {file}.")


@click.command(epilog=examples("dejalog reindex"))
def reindex() -> None:
    """Derive every index again from the cases. The server may go on running."""
    with attempt("reindex"):
        from cases.services import keywords, signatures
        from cases.services.catalog import current_catalog
        from kb.startup import prepare

        prepare()
        signatures.rebuild()
        keywords.rebuild()
        click.echo(f"Indexed {len(current_catalog())} published cases.")
