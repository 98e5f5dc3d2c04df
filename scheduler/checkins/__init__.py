"""The rules of check-ins, and the only writer of their tables.

`settings`, `roster` and `answers` are what people do. `rounds` is what the clock does, and `course` takes one
round from its prompt to its digest. Each returns `notices`, which the caller must deliver in the same
transaction. `finding`, `overview` and `history` only read.
"""
