"""Runs the app on gunicorn, with the same settings and worker however it is started."""
