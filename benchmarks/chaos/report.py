"""Running one part in a folder of its own, and printing what it found."""

import logging
import shutil
import tempfile
import time
from pathlib import Path

MOST_SHOWN = 5


def report(name, part):
    logging.getLogger("storage").setLevel(logging.ERROR)  # the workload's connection suffers the faults too
    logging.getLogger("bot").setLevel(logging.ERROR)  # where it runs in this process
    folder, start = Path(tempfile.mkdtemp(prefix="cronogram-chaos-")), time.monotonic()
    figures, violations = part(folder)
    verdict = f"FAILED (its logs are in {folder})" if violations else "passed"
    lines = [f"{name}: {verdict} in {time.monotonic() - start:.0f} s"]
    for label, value in figures.items():
        if isinstance(value, dict):
            value = "; ".join(f"{key}: {count}" for key, count in sorted(value.items())) or 0
        lines.append(f"  {label:<25} {value}")
    lines += [
        f"  {kind.upper()}: {case}" for kind, cases in violations.items() for case in cases[:MOST_SHOWN]
    ]
    print("\n".join(lines), flush=True)
    if not violations:
        shutil.rmtree(folder)
    return not violations
