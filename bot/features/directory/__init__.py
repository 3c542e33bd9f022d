"""Finding a game: a server's tables, a thread's card, and a person's own games."""
