"""What an operator sees of a running bot: its log, its health and its metrics."""
