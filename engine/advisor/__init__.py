"""Advice worked out from a View alone: routes, odds, plans and the computer player."""
