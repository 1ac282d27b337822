"""Where a game went wrong. It asks both the solver and the players."""
