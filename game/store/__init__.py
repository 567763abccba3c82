"""What the game keeps in the user's data folder, and the shelves of levels. It needs no window."""
