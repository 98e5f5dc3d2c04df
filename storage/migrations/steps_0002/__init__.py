"""The parts of revision 0002, one for each concern. Like any migration, they import no model."""
