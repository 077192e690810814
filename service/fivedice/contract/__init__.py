"""Tests a deployment against the installed contract."""
