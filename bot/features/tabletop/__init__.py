"""The game for a front end with a live map: its first page, and what taps on cities and cards lead to."""
