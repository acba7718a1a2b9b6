"""What the games with hit points share: typed damage, traits and sections."""
