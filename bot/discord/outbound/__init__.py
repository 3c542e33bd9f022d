"""The way out: the notices in the outbox become messages."""
