"""The way from Discord to the web table."""
