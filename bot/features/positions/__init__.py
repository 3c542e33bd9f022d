"""Starting from a position: a cardboard game, a record, or a turn of a finished game."""
