"""Finished games: their list, records, replays and statistics."""
