"""From slots to a schedule, or to the question that stands in its way. No words are left here."""
