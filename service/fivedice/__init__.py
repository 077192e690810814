"""A stateless referee for five-dice games. `fivedice.app:create_app` is the only public name."""

__version__ = "1.0.0"
