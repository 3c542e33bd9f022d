"""What the game is waiting for, put together from the features that ask."""
