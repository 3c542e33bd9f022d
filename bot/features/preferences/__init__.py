"""What belongs to a person in all their games."""
