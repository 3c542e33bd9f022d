"""People who play on the loopback Discord, knowing only what it shows them."""
