"""Whole scorecard games: the rulesets, the card and the game log."""
