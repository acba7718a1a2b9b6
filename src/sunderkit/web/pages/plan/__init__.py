"""Plan, the first page. Nothing here needs a server, so the static site runs it as it is."""
