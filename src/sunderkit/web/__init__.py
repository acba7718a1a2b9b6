"""The GM's screen, the players' view and the JSON API. It holds no rule of its own."""
