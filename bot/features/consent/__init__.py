"""Asking for a teammate's yes, and giving one for a whole game."""
