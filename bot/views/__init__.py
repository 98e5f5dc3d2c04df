"""From values to messages. A view stores nothing and sends nothing."""
