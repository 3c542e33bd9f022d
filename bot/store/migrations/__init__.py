"""One SQL file for each format, in order, and the functions that they call."""
