"""A person's own cards, and what they arrange in advance."""
