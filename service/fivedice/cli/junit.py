"""Reports in JUnit's XML, which CI systems display."""

from collections.abc import Mapping
from typing import BinaryIO
from xml.etree.ElementTree import Element, ElementTree, SubElement

from fivedice.wording import visible


def write_junit(file: BinaryIO, classes: Mapping[str, Mapping[str, str | None]]) -> None:
    """Writes classes of tests. Each maps a test's name to its failure, or to None if it passed."""
    results = [failure for tests in classes.values() for failure in tests.values()]
    failed = sum(map(bool, results))
    # Jenkins's schema requires `errors`, although every problem here counts as a failure.
    counts = {"tests": str(len(results)), "failures": str(failed), "errors": "0"}
    suite = Element("testsuite", {"name": "fivedice", **counts})
    for class_name, tests in classes.items():
        for name, failure in tests.items():
            case = SubElement(suite, "testcase", classname=visible(class_name), name=name)
            if failure:
                lines = list(map(visible, failure.splitlines()))  # XML cannot hold every character
                SubElement(case, "failure", message=lines[0]).text = "\n".join(lines)
    ElementTree(suite).write(file, encoding="utf-8", xml_declaration=True)
