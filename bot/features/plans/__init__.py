"""`/plan`: a typed turn, to play, suggest or prepare."""
