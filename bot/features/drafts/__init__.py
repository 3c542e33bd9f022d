"""Turns that are tried before they are played: drafts, typed plans and suggestions."""
