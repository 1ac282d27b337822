"""Our own text of cards, moves, rules, positions and games, to read and to write."""
