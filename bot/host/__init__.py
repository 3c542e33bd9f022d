"""The table: seats, windows, consent, undo and deadlines. Pure: time and chance are handed in."""
