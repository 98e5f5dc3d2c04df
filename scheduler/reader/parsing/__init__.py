"""From text to slots: tokens, scanning, requests and mentions, a sentence, and whose each time is."""
