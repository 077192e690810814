"""What every request leaves behind: an id, an access line and metrics."""
