"""What the pages show. Nothing here needs a web framework."""
