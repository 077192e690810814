"""Reads a folder of ruleset files. A file's name without .toml is its ruleset's id."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path

import webencodings

from fivedice.errors import InvalidRequestError, InvalidRulesError, Location
from fivedice.games.scorecard.rules import Ruleset
from fivedice.games.scorecard.rulesets.changes import changed
from fivedice.games.scorecard.rulesets.language import ID_PATTERN, ID_RULE, RulesFile
from fivedice.schema.validation import read_model
from fivedice.wording import listed_ids, shorten, visible

_EMPTY_RULESET = Ruleset("", "")  # what a file without `extends` starts from
_LARGEST_FILE_MIB = 1
_LONGEST_EXCERPT = 200


class RulesetFileError(InvalidRulesError):
    """A ruleset file, or its folder, cannot be used. The message has a line for each error."""

    def __init__(self, path: Path, *errors: tuple[Location, str]) -> None:
        lines = [f"{path}{_at(location)}: {detail}" for location, detail in errors]
        super().__init__("\n".join(map(visible, lines)))

    @property
    def errors(self) -> list[dict[str, str]]:
        return []  # no argument is at fault


def read_folder(folder: Path, built_in: Mapping[str, Ruleset]) -> dict[str, Ruleset]:
    """The folder's rulesets by id, in alphabetical order.

    A file may extend another in the folder, or one of `built_in`.
    """
    paths = _ruleset_paths(folder)
    files = {ruleset_id: _read_file(path) for ruleset_id, path in paths.items()}
    rulesets: dict[str, Ruleset] = {}

    def base_of(ruleset_id: str) -> Ruleset | str:
        """The ruleset that a file extends, or its id if that is a file yet to be built."""
        base_id = files[ruleset_id].extends
        if base_id is None:
            return _EMPTY_RULESET
        # A file that replaces a built-in ruleset may extend it.
        if base_id in built_in and (base_id == ruleset_id or base_id not in files):
            return built_in[base_id]
        if base_id in files:
            return rulesets.get(base_id, base_id)
        known = listed_ids(sorted({*built_in, *files} - {ruleset_id}) or ["nothing"], "or")
        detail = f"There is no ruleset {base_id}. Extend {known}."
        raise RulesetFileError(paths[ruleset_id], (("extends",), detail))

    for wanted in files:
        # Each id here extends the next. A loop, unlike recursion, allows a chain of any length.
        chain = [] if wanted in rulesets else [wanted]
        while chain:
            ruleset_id = chain[-1]
            base = base_of(ruleset_id)
            if isinstance(base, Ruleset):
                rulesets[ruleset_id] = _build(base, files[ruleset_id], paths[ruleset_id])
                chain.pop()
            elif base in chain:
                raise _cycle_error(paths[ruleset_id], [*chain[chain.index(base) :], base])
            else:
                chain.append(base)
    return {ruleset_id: rulesets[ruleset_id] for ruleset_id in files}


def _build(base: Ruleset, file: RulesFile, path: Path) -> Ruleset:
    try:
        return changed(base, file, path.stem)
    except InvalidRulesError as error:
        raise RulesetFileError(path, (error.location, error.detail)) from None


def _cycle_error(path: Path, ids: list[str]) -> RulesetFileError:
    cycle = shorten(" extends ".join(ids), _LONGEST_EXCERPT)
    detail = f"This makes a cycle: {cycle}. Let one of them extend something else."
    return RulesetFileError(path, (("extends",), detail))


def _ruleset_paths(folder: Path) -> dict[str, Path]:
    try:
        found = sorted(folder.iterdir(), key=lambda path: path.stem)
    except OSError as error:
        detail = f"Cannot read this folder. {error.strerror}."
        raise RulesetFileError(folder, ((), detail)) from None
    # Editors and macOS leave hidden files beside the real ones.
    paths = [path for path in found if path.suffix.lower() == ".toml" and path.name[0] != "."]
    for path in paths:
        if path.suffix != ".toml" or not re.fullmatch(ID_PATTERN, path.stem):
            raise RulesetFileError(path, ((), f"Rename it to an id followed by .toml. {ID_RULE}"))
    return {path.stem: path for path in paths}


def _read_file(path: Path) -> RulesFile:
    largest = _LARGEST_FILE_MIB * 2**20
    try:
        with path.open("rb") as file:
            data = file.read(largest + 1)
        if len(data) > largest:
            detail = f"It is over {_LARGEST_FILE_MIB} MiB, which no ruleset needs."
        else:
            text, _ = webencodings.decode(data, "utf-8", errors="strict")
            return read_model(RulesFile, tomllib.loads(text))
    except InvalidRequestError as error:
        faults = [(fault.location, fault.detail) for fault in (error, *error.further)]
        raise RulesetFileError(path, *faults) from None
    except OSError as error:
        detail = f"Cannot read it. {error.strerror}."
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        detail = f"Line {line} is not {error.encoding.upper()}. Save the file as UTF-8."
    except RecursionError:
        detail = "It is nested too deeply."
    except ValueError as error:
        detail = _not_toml(str(error), text)
    raise RulesetFileError(path, ((), detail))


def _not_toml(reason: str, text: str) -> str:
    """The parser's reason, with the line quoted, since the cause may be an invisible character."""
    detail = f"This is not TOML: {shorten(reason, _LONGEST_EXCERPT)}."
    if reason.startswith("Invalid value"):
        detail += " Text goes in straight quotes, and spaces must be ordinary ones."
    if found := re.search(r"\(at line (\d+), column \d+\)$", reason):
        line = text.split("\n")[int(found[1]) - 1].removesuffix("\r")
        detail += f" The line is: {shorten(line, _LONGEST_EXCERPT)}"
    return detail


def _at(location: Location) -> str:
    """A location as a message shows it, such as ", at boxes[0].fits"."""
    steps = "".join(
        f"[{step}]" if isinstance(step, int) else f".{shorten(step)}" for step in location
    )
    return f", at {steps[1:]}" if location else ""
