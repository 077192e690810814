"""What the server and the access log need to know about a path before Flask has routed it."""

from collections.abc import Iterable, Sequence

from fivedice.api.operation import Operation

_UNMATCHED = "unmatched"


class Routes:
    """The routes of the service, indexed by path."""

    def __init__(self, operations: Sequence[Operation], pages: Iterable[str]) -> None:
        patterns = [*dict.fromkeys(operation.path for operation in operations), *pages]
        # Every value that `label` can return. They name routes in the log and in the metrics.
        self.labels = [*patterns, _UNMATCHED]
        self.body_limits = {(op.method, op.path): op.body_limit for op in operations if op.body}
        self._exact = {pattern: pattern for pattern in patterns if "{" not in pattern}
        self._by_prefix = {
            pattern.partition("{")[0]: pattern for pattern in patterns if "{" in pattern
        }

    def label(self, path: str) -> str:
        """The pattern of the route that has this path, such as "/problems/{name}"."""
        if label := self._exact.get(path):
            return label
        matches = (label for start, label in self._by_prefix.items() if path.startswith(start))
        return next(matches, _UNMATCHED)
