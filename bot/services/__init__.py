"""Rules that are not scheduling: access, budgets and memory."""
