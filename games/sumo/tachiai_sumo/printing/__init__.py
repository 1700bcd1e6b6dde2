"""Sumo on paper."""
