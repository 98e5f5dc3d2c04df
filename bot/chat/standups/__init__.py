"""Standups: a roster, rounds of questions and answers, and a digest. All on ordinary jobs and the outbox.

People come in through `commands` and `answers`, the ticker through `rounds`, the model through `digest`.
"""
