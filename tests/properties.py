"""Settings for property tests: seeded, quick, and leaving no files behind."""

from hypothesis import HealthCheck, settings

quick = settings(
    max_examples=100, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
