"""Measurements of whole processes against the stand-ins. `python -m benchmarks.compare` is the main one."""
