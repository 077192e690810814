"""Reads a batch without building a list for each hand, which takes far longer than scoring it.

It never reports an error. A body that it does not recognise goes to the usual parser and model.
"""

import numpy as np
from numpy.typing import NDArray

_OPENING = b'{"hands":['
_HAND = b"[1,1,1,1,1]"
_CLOSING = b"]}"
_ALL_ONES = bytes.maketrans(b"123456", b"111111")


def read_plain_batch(data: bytes, most: int) -> NDArray[np.uint8] | None:
    """The dice, of shape (hands, 5), if the body is valid and spelled as JSON libraries do."""
    compact = data.translate(None, b" \t\r\n")
    stride = len(_HAND + b",")
    count = (len(compact) - len(_OPENING)) // stride
    if not 0 < count <= most or b'"hands"' not in data:  # "ha nds" is compacted too
        return None
    if compact.translate(_ALL_ONES) != _OPENING + (_HAND + b",") * (count - 1) + _HAND + _CLOSING:
        return None
    text = np.frombuffer(compact, np.uint8, count * stride, offset=len(_OPENING))
    return text.reshape(count, stride)[:, 1 : len(_HAND) : 2] - np.uint8(ord("0"))
