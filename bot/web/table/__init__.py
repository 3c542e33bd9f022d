"""A game's page."""
