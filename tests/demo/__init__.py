"""The bot with a month of made-up life behind it, between the stand-ins: `python -m tests.demo`."""
