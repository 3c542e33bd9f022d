"""The model of people who play by post, for the `days` benchmark."""
