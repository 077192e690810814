"""Dice as people type and save them. The routes and the commands share these readers."""
