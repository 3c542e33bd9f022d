"""Finds the messages in the code, and keeps the catalogs in step. See docs/developers/languages.md."""
