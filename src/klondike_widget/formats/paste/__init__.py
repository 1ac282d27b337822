"""Finding a deal, its rules and its moves in text as people paste it."""
