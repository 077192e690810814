"""A pipe by which workers learn that the service is ending."""

import os
import select


class Lifeline:
    """Only the master holds the write end, so it closes however the master ends."""

    def __init__(self) -> None:
        self.read_end, write_end = os.pipe()
        self._write_end = os.fdopen(write_end, "wb")

    def let_go(self) -> None:
        """Closes this process's write end. A worker does so at once, and the master as it stops."""
        self._write_end.close()

    def is_closed(self) -> bool:
        return bool(select.select([self.read_end], [], [], 0)[0])
