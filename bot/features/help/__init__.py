"""The help and the rules reference."""
