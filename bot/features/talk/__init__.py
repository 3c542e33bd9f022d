"""Table talk: claims, goals, told cards, and what the computers say."""
