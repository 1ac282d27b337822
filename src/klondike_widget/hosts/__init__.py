"""Where a session meets people. All threads and locks of the board are here."""
