"""A player's actions, discards and End turn."""
