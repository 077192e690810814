"""Reads a folder of ruleset files. A file's name, less .toml, is its ruleset's id."""

import codecs
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path

from fivedice.errors import BaseError, InvalidRulesError, Location
from fivedice.games.scorecard.rules import Ruleset
from fivedice.rulesets.changes import changed
from fivedice.rulesets.language import ID_PATTERN, ID_RULE, RulesFile
from fivedice.schema.validation import SchemaError, read_model
from fivedice.wording import listed, shorten, visible

_NOTHING = Ruleset("", "")
_LARGEST_FILE = 2**20


class RulesetFileError(BaseError):
    def __init__(self, path: Path, *faults: tuple[Location, str]) -> None:
        lines = [f"{path}{_at(location)}: {detail}" for location, detail in faults]
        super().__init__("\n".join(map(visible, lines)))


def read_folder(folder: Path, built_in: Mapping[str, Ruleset]) -> dict[str, Ruleset]:
    """By id, alphabetically. A file may extend another here, or one of `built_in`."""
    paths = _paths(folder)
    files = {ruleset_id: _read(path) for ruleset_id, path in paths.items()}
    rulesets: dict[str, Ruleset] = {}

    def build(ruleset_id: str, *extended_by: str) -> Ruleset:
        if ruleset_id not in rulesets:
            base = base_of(ruleset_id, *extended_by)
            try:
                rulesets[ruleset_id] = changed(base, files[ruleset_id], ruleset_id)
            except InvalidRulesError as refusal:
                raise RulesetFileError(
                    paths[ruleset_id], (refusal.location, refusal.detail)
                ) from None
        return rulesets[ruleset_id]

    def base_of(*chain: str) -> Ruleset:
        ruleset_id, base_id = chain[0], files[chain[0]].extends
        if base_id is None:
            return _NOTHING
        if base_id in built_in and (base_id == ruleset_id or base_id not in files):
            return built_in[base_id]
        if base_id in files and base_id not in chain:
            return build(base_id, *chain)
        if base_id in chain:
            cycle = " extends ".join([*reversed(chain[: chain.index(base_id) + 1]), base_id])
            detail = f"This makes a cycle: {cycle}. Let one of them extend something else."
        else:
            known = listed(sorted({*built_in, *files} - {ruleset_id}) or ["nothing"], "or")
            detail = f"There is no ruleset {base_id}. Extend {known}."
        raise RulesetFileError(paths[ruleset_id], (("extends",), detail))

    return {ruleset_id: build(ruleset_id) for ruleset_id in files}


def _paths(folder: Path) -> dict[str, Path]:
    try:
        found = sorted(folder.iterdir(), key=lambda path: path.stem)
    except OSError as error:
        raise RulesetFileError(
            folder, ((), f"Cannot read this folder. {error.strerror}.")
        ) from None
    # Editors and macOS leave hidden files beside the real ones.
    paths = [path for path in found if path.suffix.lower() == ".toml" and path.name[0] != "."]
    for path in paths:
        if path.suffix != ".toml" or not re.fullmatch(ID_PATTERN, path.stem):
            raise RulesetFileError(path, ((), f"Rename it to an id followed by .toml. {ID_RULE}"))
    return {path.stem: path for path in paths}


def _read(path: Path) -> RulesFile:
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_FILE + 1)
        if len(data) > _LARGEST_FILE:
            raise RulesetFileError(path, ((), "It is over 1 MiB, which no ruleset needs."))
        utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return read_model(RulesFile, tomllib.loads(data.decode("utf-16" if utf16 else "utf-8-sig")))
    except SchemaError as error:
        raise RulesetFileError(path, *error.errors) from None
    except OSError as error:
        detail = f"Cannot read it. {error.strerror}."
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        detail = f"Line {line} is not UTF-8. Save the file as UTF-8."
    except RecursionError:
        detail = "It is nested too deeply."
    except ValueError as error:
        detail = f"This is not TOML: {shorten(str(error), 200)}. Text goes in straight quotes."
    raise RulesetFileError(path, ((), detail))


def _at(location: Location) -> str:
    """Such as ", at boxes[0].fits"."""
    steps = "".join(
        f"[{step}]" if isinstance(step, int) else f".{shorten(step)}" for step in location
    )
    return f", at {steps[1:]}" if location else ""
