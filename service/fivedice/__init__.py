"""A stateless referee for five-dice games. Its public names are in `fivedice.app`."""

__version__ = "1.1.0"
