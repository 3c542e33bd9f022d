"""Preparing your next turn while others play."""
