"""What the searches share. docs/solver.md has a glossary.

A search is a function `advance(setup, store, pause_at)`. It reads the game from a `setup.Setup`,
and keeps all that it knows in a `store.Store`, so it can return at any node and go on later.
`runner.Search` calls it a slice at a time, within a budget. `any_rules/search.py` is the shortest
example.
"""

from . import board, deciding, generous, queues, rule_tables, setup, stock, store

MODULES = board, deciding, generous, queues, rule_tables, setup, stock, store
"""Those that compiled code may use. A search lists them, with its own, in its `MachineCode`."""
