"""What runs beside the chat: the clock, the deadlines, the computer seats, and servers that come and go."""
