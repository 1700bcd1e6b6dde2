"""The matchmaker: players, queues, matches, clocks and ratings."""
