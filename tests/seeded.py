"""Settings for hypothesis, whose own defaults vary from run to run and fail a slow machine."""

from hypothesis import HealthCheck, settings


def seeded(examples=100):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=[HealthCheck.too_slow],
    )
