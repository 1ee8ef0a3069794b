"""The market game, as pure rules."""
