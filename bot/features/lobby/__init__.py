"""From an empty channel to the deal."""
