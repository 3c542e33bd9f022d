"""The simulated players that tests, benchmarks and tools share."""
