"""The parts of the screen that shows a level."""
