"""What matches, tickets, ratings and names are. Nothing here does I/O."""
