"""The ways into a match, and what a player has going on."""
