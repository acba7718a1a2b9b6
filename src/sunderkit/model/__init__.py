"""What every game has in common: targets, attacks, strikes, and the reading of phrases."""
