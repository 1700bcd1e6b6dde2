"""Duels: one bot against another, on deals that both play from each seat."""
