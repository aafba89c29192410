"""The number of this release. A test holds it to the one in `pyproject.toml`."""

VERSION = "0.3.0"
