"""The text of a document, in whichever format it comes.

This package runs as a program of its own and imports nothing else from the project: a parser that a hostile
document has stalled can then be killed, and the parsers' memory is not the bot's. See `bot.net.documents`.
"""
