"""The game's rules, and the machinery that runs them."""
