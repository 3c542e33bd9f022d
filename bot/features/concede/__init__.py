"""A game that is about to be lost for want of cards, or is lost already."""
