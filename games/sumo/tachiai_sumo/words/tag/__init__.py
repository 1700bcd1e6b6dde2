"""The words that Tag Sumo adds."""
