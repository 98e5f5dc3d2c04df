"""Taking over the jobs in nanobot's `jobs.json`."""
