"""Looking at a game: zooms, piles, odds and the log."""
