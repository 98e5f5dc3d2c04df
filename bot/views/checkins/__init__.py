"""How check-ins are shown."""
