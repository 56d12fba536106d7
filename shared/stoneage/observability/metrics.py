"""The Prometheus metrics that services share. To save CPU, most are updated once a batch."""

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)

COMMITS = Counter("stoneage_commits", "Commits appended.", ["service"])
MOVES = Counter("stoneage_moves", "Moves accepted.", ["service"])
REFUSALS = Counter("stoneage_refusals", "Moves and requests refused.", ["service", "code"])
ENTRIES = Counter("stoneage_entries", "Stream entries handled.", ["service"])
DEAD_LETTERS = Counter("stoneage_dead_letters", "Entries that could not be handled.", ["service"])
REDIS_ERRORS = Counter("stoneage_redis_errors", "Calls to Redis that must be retried.", ["service"])
DATABASE_ERRORS = Counter(
    "stoneage_database_errors", "Queries that found no database.", ["service"]
)
TASK_FAILURES = Counter("stoneage_task_failures", "Background tasks that failed.", ["service"])
DROPPED_LOG_LINES = Counter("stoneage_dropped_log_lines", "Log lines that could not be written.")
HAS_DATABASE = Gauge("stoneage_has_database", "1 if this process works with a database.")
PARTITIONS_HELD = Gauge("stoneage_partitions_held", "Partitions that this copy reads.", ["service"])
LAG = Gauge(
    "stoneage_lag_entries", "Entries that wait for a service.", ["service", "partition", "stream"]
)
LATENCY = Histogram(
    "stoneage_latency_seconds",
    "From the oldest entry of a batch entering its stream to the batch being handled.",
    ["service"],
    buckets=_SECONDS,
)
MOVE_SECONDS = Histogram(
    "stoneage_move_seconds", "From a move reaching the gateway to its answer.", buckets=_SECONDS
)
