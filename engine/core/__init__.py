"""What every world and all the machinery share. Pure, like the rules."""
