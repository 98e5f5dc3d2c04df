"""What the chat and the agent share when they answer a person: the scene, and questions."""
