"""Learn to play: the guided game."""
