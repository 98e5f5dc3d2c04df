"""Standups: a roster, rounds of questions and answers, and a digest. All on ordinary jobs and the outbox."""
