"""Pratt's secrets: ways to change what a side may not know, for each setting of the secrecy test."""

CHANGES = {}
