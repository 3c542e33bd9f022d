"""The table message, which brings the other features' controls together."""
