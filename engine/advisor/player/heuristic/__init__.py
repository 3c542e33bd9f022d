"""Rules of thumb: a quick estimate of a position in points, which guides the search."""
