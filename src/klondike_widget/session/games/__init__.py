"""The game on the board and those set aside, and the ways to open another."""
