"""Times as people type them: durations, closing dates, quiet hours and time zones."""
