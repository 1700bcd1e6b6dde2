"""One module for each kind of plan: how it is asked for, cut into chunks, played and reported."""
