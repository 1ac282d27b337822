"""The command `klondike-widget`: the game on a page of its own, and the solver in a shell."""
