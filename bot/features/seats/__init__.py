"""People leaving, being replaced, pausing and abandoning."""
