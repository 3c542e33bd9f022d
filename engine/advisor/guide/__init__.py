"""The guided game: its position, what has been learned in it, and the next thing to do."""
