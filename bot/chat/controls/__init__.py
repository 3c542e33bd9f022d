"""What buttons and menus mean, and how their ids say so."""
