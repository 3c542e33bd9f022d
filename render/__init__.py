"""A View and facts in, pictures and words out."""
