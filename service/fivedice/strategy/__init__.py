"""Exact odds and best play, computed from the same rules that the referee applies."""
