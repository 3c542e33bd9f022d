"""The judgment learned from self-play: slower than the rules of thumb, and wiser."""
