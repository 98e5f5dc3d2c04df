"""What people do in a chat: commands, buttons and plain words."""
