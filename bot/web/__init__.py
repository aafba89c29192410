"""The chart in a browser: another face of the same umpire."""
