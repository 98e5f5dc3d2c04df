"""Times the reader on the sentences that it is given, in a process that has read none before."""

import gc
import json
import statistics
import sys
import time
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from scheduler.reader import read

REPEATS = 20


def seconds_to_read(sentence, zone):
    began = time.perf_counter()
    reading = read(sentence, datetime.now(UTC), zone)
    seconds = time.perf_counter() - began
    assert reading.schedule, sentence
    return seconds


if __name__ == "__main__":
    sentences, zone = json.load(sys.stdin), ZoneInfo("Europe/Berlin")
    gc.freeze()  # as `cronogram run` does after its imports
    first, *later = (seconds_to_read(sentence, zone) for sentence in sentences * REPEATS)
    print(json.dumps({"first": first, "median": statistics.median(later)}))
