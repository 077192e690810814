"""Turns the bytes of a file into text, in blocks, so that a file of any size can be streamed."""

import codecs
from collections.abc import Iterable, Iterator
from itertools import chain

from fivedice.errors import UnreadableRollsError

# The first bytes of the files that people send by mistake for a CSV file.
_SIGNATURES = {
    b"PK\x03\x04": "a workbook (xlsx or ods) or a zip archive",
    b"\xd0\xcf\x11\xe0": "an Excel workbook (xls)",
    b"\x1f\x8b": "compressed with gzip",
}
_LONGEST_SAMPLE = 2**21  # the most bytes that are gathered to tell the encoding from


def decode(blocks: Iterable[bytes]) -> Iterator[str]:
    """Yields the text of a file in UTF-8, Windows-1252, or UTF-16 with a byte order mark.

    A byte that does not fit the file's encoding becomes U+FFFD, which is never read as a die.
    """
    blocks = iter(blocks)
    for index, block in enumerate(blocks):
        if index == 0:
            _refuse_binary(block)
        if not block.isascii():
            yield from _decode_rest(block, blocks)
            return
        # ASCII is the same in UTF-8 and in Windows-1252, so it cannot tell which one this is.
        yield block.decode("ascii")


def _decode_rest(sample: bytes, rest: Iterator[bytes]) -> Iterator[str]:
    """Decodes the first block that is not ASCII, and all later blocks in the same encoding."""
    # Imported here, because they are slow to import and most files are ASCII.
    import charset_normalizer
    import webencodings

    # A sample that ends in the middle of a character would not pass for UTF-8.
    while not sample[-1:].isascii() and len(sample) < _LONGEST_SAMPLE and (more := next(rest, b"")):
        sample += more
    # By default, the library judges how much a text looks like prose, and misreads some short
    # UTF-8 files. `steps` and `chunk_size` of 1 in effect turn that off, so that it goes by which
    # encoding can decode the sample.
    guess = charset_normalizer.from_bytes(
        sample,
        cp_isolation=["utf_8", "latin_1"],
        steps=1,
        chunk_size=1,
        threshold=100,
        preemptive_behaviour=False,
    ).best()
    assert guess  # any bytes are valid Latin-1
    # As browsers do, this reads Latin-1 as Windows-1252, and lets a byte order mark override it.
    texts, _ = webencodings.iter_decode(chain([sample], rest), codecs.lookup(guess.encoding).name)
    yield from texts


def _refuse_binary(start: bytes) -> None:
    for signature, kind in _SIGNATURES.items():
        if start.startswith(signature):
            raise UnreadableRollsError(f"This file is {kind}, not text. Save it as CSV.")
