"""What a playtest measures in Sumo."""
