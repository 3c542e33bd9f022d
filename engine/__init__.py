"""The rules of Pandemic: pure and synchronous, with no clock and no Discord."""
