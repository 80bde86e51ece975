"""Readers of files, from bytes to a relation."""
