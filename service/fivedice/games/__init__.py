"""The rules of each game, as pure functions and values."""
