"""Strict local imitations of Telegram and a model provider, for the tests and the benchmarks."""
