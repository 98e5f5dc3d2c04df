"""The `cronogram` command."""
