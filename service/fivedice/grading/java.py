"""Reads just enough of a student's Java to find its `main`, and to replace a class of it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

_NOT_CODE = re.compile(
    r'//.*|/\*[\s\S]*?(?:\*/|\Z)|"""[\s\S]*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*"?'
    r"|'(?:\\.|[^'\\\n]){1,6}'"
)
_PACKAGE = re.compile(r"\bpackage\s+([\w.]+)\s*;")
_DECLARATION_OR_BRACE = re.compile(r"(?<!\.)\b(?:class|interface|enum|record)\s+(\w+)|[{};]")
_MAIN = re.compile(r"\bvoid\s+main\s*\(")


class Declaration(NamedTuple):
    """A class or the like. `body` is where it lies in the text, with its braces."""

    name: str
    body: slice


class Source:
    """One file of Java."""

    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        self.text = text
        # Comments and strings are blanked, so that places in the code are places in the text.
        self.code = _NOT_CODE.sub(lambda match: " " * len(match[0]), text)
        self.package = match[1] if (match := _PACKAGE.search(self.code)) else ""

    @cached_property
    def words(self) -> set[str]:
        return set(re.findall(r"\w+", self.code))

    @cached_property
    def declarations(self) -> list[Declaration]:
        """Outer ones come before those within them."""
        found, name = [], ""
        opened: list[tuple[str, int]] = []
        for match in _DECLARATION_OR_BRACE.finditer(self.code):
            if match[0] == "{":
                opened.append((name, match.start()))
            elif match[0] == "}" and opened:
                name, start = opened.pop()
                found += [Declaration(name, slice(start, match.end()))] if name else []
            name = match[1] or ""
        return sorted(found, key=lambda declaration: declaration.body.start)

    def main_classes(self) -> Iterator[str]:
        """The name by which `java` would run each `main`."""
        for match in _MAIN.finditer(self.code):
            around = [d.name for d in self.declarations if d.body.start < match.end() < d.body.stop]
            name = "$".join(around) or self.path.stem
            yield f"{self.package}.{name}".removeprefix(".")

    def body_of(self, name: str) -> slice | None:
        return next((found.body for found in self.declarations if found.name == name), None)


def decoded(data: bytes) -> str:
    """Editors on Windows still save in Windows-1252, or with a byte order mark that javac hates."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def with_class(sources: Sequence[Source], ours: Source) -> list[Source]:
    """The files to write, so that a program uses our class and not its own of the same name.

    Only the body of the student's class is replaced, so it keeps its place and its package.
    """
    name = ours.path.stem
    our_body = ours.text[ours.body_of(name) or slice(0)]
    written = []
    for source in sources:
        if body := source.body_of(name):
            text = source.text[: body.start] + our_body + source.text[body.stop :]
            written.append(Source(source.path, text))
        elif source.path.name == ours.path.name:
            written.append(_beside(source, ours))
    user = next((source for source in sources if source.package and name in source.words), None)
    return written or [_beside(user, ours) if user else ours]


def _beside(neighbour: Source, ours: Source) -> Source:
    package = f"package {neighbour.package};\n" if neighbour.package else ""
    return Source(neighbour.path.with_name(ours.path.name), package + ours.text)


def needed_by(main: Source, sources: Iterable[Source]) -> list[Source]:
    """The files that a program names, directly or not. Its unit tests, for one, are left out."""
    unused = [source for source in sources if source is not main]
    needed = [main]
    for user in needed:
        # Of two classes with one name, such as one in a backup, the nearer is meant.
        unused.sort(key=lambda source: source.path.parent != user.path.parent)
        for source in list(unused):
            names = {source.path.stem, *(found.name for found in source.declarations)}
            have = {other.path.name for other in needed if other.package == source.package}
            if names & user.words and source.path.name not in have:
                needed.append(source)
                unused.remove(source)
    return needed
