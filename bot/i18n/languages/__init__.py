"""A module and a catalogue for each language. Neither is loaded until that language is spoken."""
