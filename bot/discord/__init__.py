"""The Discord front end: interactions to presses, and Pages to messages. No rule lives here."""
