"""Makers of the files that the project ships or tests with."""
