"""The fronts: Discord, the terminal and the command line."""
