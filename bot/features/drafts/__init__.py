"""Turns that are tried before they are played: drafts and suggestions."""
