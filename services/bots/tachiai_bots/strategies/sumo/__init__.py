"""The house bots of Sumo. Each plays any ruleset, from its view alone."""
