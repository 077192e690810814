"""The operations as Python functions. Callers import them from `fivedice` itself."""
