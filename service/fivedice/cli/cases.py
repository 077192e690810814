"""`fivedice cases`: test cases for other people's programs of the keyboard game."""

import os
from pathlib import Path

import click

from fivedice.notation.cases import case_files
from fivedice.wording import counted, quote


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def cases(folder: Path) -> None:
    """Write test cases for a program that plays the keyboard game.

    NAME.txt holds the rolls, NAME.in what is typed, and NAME.out what a correct program prints.
    No file is overwritten.
    """
    files = {folder / name: text.encode() for name, text in case_files().items()}
    missing = {path: data for path, data in files.items() if not os.path.lexists(path)}
    for path, data in files.items():
        if path not in missing and not (path.is_file() and path.read_bytes() == data):
            raise click.ClickException(
                f"{quote(str(path), 200)} exists and holds something else, so nothing was "
                "written. Move it, or choose another folder."
            )
    folder.mkdir(parents=True, exist_ok=True)
    for path, data in missing.items():
        with path.open("xb") as file:
            file.write(data)
    print(f"{counted(len(files) // 3, 'case')} are in {quote(str(folder), 200)}.")
