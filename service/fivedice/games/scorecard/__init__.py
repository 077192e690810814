"""Whole scorecard games: the rules, the card and the game log."""
