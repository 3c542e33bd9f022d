"""Makes the computer player's weights, by self-play."""
