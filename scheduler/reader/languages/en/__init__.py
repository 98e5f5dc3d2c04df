"""English. Only the markers are here, because this module is loaded to find a sentence's language."""

MARKERS = """
    remind reminder reminders the and that about for with my please tomorrow today tonight every each next
    daily weekly minutes hours days week month morning evening monday tuesday wednesday thursday friday
    saturday sunday snooze until before after call buy take check send pay
"""
