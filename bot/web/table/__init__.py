"""A game's page: the map, the hands and any Page as HTML, and the taps that come back."""
