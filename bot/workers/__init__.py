"""The loops that serve the four queues, and the way in for each event."""
