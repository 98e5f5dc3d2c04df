"""Programs that the benchmark starts as processes. Those of the peers run in the peers' environments."""
