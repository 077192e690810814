"""The operations, with their models and their problems. Nothing here imports Flask."""
