"""What /standup, its buttons and the agent's tool share. The rules are in `scheduler.checkins`.

`orders` reads an order's words into values and calls the operation. `announcing` delivers its notices.
"""
