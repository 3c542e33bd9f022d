"""The way in: an interaction is admitted, run through its step, committed and answered."""
