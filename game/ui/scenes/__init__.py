"""The screens of the game. `opening` is how any of them starts a level."""
