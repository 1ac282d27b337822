"""Ways to run a function: as machine code, or in a process of its own against the clock."""
