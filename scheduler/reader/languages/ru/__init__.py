"""Russian. Only its script is here, because this module is loaded to find a sentence's language."""

MARKERS = ""
SCRIPT = "[а-яё]+"
