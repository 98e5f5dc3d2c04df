"""What this process knows about its own health and work, for the monitor to report."""

import time
from collections import Counter
from dataclasses import dataclass, field

LATENESS_BUCKETS = (0.02, 0.1, 1, 5, 30, 120, 600, float("inf"))


@dataclass
class Pulse:
    beats: dict[str, float] = field(default_factory=dict)  # when each running loop last made progress
    counts: Counter[str] = field(default_factory=Counter)
    lateness: Counter[float] = field(default_factory=Counter)  # deliveries, by the first bucket they fit
    lateness_sum: float = 0
    is_webhook_broken: bool = False

    def beat(self, loop: str) -> None:
        self.beats[loop] = time.monotonic()

    def delivered(self, seconds_late: float) -> None:
        self.lateness[next(bound for bound in LATENESS_BUCKETS if seconds_late <= bound)] += 1
        self.lateness_sum += seconds_late
