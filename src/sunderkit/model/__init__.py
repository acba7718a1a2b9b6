"""What every game has in common: targets, attacks, ways in and strikes."""
