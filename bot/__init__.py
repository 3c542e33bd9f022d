"""The Discord bot: tables, their storage and their messages."""
