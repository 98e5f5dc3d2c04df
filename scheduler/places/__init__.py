"""Time zones, and the places that people name them by."""
