"""Whether a game gets a thread, and making it."""
