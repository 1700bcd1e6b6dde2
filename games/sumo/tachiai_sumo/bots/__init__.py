"""The house bots of Sumo and Tag Sumo. Each plays any ruleset, from its view alone."""
