"""The window, and the drawing kit that the modes' views share. Only this package and the views use pygame."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
