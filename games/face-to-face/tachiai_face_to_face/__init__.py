"""The Game: Face to Face, with all that plays, measures and shows it."""
