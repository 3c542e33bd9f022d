"""The Discord side: commands and controls in, pages out. No rule or etiquette lives here."""
