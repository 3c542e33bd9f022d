"""The end of a game, and the rematch."""
