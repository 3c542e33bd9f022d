"""Deals that several teams play: the daily deal, challenges, standings and spoilers."""
