"""When things happen: schedules, the reader of time words, and the life of jobs and runs."""
