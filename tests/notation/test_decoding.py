"""Bytes become the text that was saved, however little of it there is to tell the encoding by."""

import random

import pytest

from fivedice.notation.decoding import decode

WESTERN = ["a", "Jos\xe9", "M\xfcller", "\xc5sa", "\xb0", "\xbd", "\xa0", "\u20ac", "\x1a", "\x00"]
OTHERS = ["\u0141ukasz", "\u674e\u96f7", "\uff13", "\U0001f3b2", "\u200b"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_short_files_with_names_in_them(encoding):
    rng = random.Random(encoding)
    names = WESTERN if encoding == "cp1252" else WESTERN + OTHERS
    for _ in range(300):
        rows = [f"{''.join(rng.sample(names, 2))},33355" for _ in range(rng.randint(1, 4))]
        text = "\n".join(rows)
        assert "".join(decode([text.encode(encoding)])) == text


def test_any_bytes_become_some_text():
    rng = random.Random(0)
    marks = [b"", b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff", b"+/v8", b"\x84\x31\x95\x33"]
    for _ in range(500):
        data = rng.choice(marks) + rng.randbytes(rng.randint(1, 12))
        assert "".join(decode([data]))
