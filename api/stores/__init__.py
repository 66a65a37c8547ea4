"""Where state lives: one interface, kept in Redis or in SQLite."""
