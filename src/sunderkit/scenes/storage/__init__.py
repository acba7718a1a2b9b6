"""How scenes are kept: the database, the history and the JSON export."""
