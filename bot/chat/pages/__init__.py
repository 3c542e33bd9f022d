"""What the bot shows. Each function builds a Page from a table, and changes nothing."""
