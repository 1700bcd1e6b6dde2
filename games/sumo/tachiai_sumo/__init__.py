"""Sumo! and Tag Sumo, with all that plays, measures, prints and shows them."""
