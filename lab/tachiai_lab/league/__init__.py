"""A league: several duels on this machine, with one Elo scale fitted to them all."""
