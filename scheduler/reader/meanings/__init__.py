"""What patterns mean, for every language's tables to share. A function gives None to decline a match."""
