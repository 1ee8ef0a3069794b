"""What the game says to people, as front-neutral cards and charts."""
