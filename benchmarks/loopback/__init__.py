"""A small Discord on 127.0.0.1 that a real bot process logs in to. Begin with `server.Loopback`."""

# Nothing is imported here, so that the launcher adds no server code to the bot's measured memory.
