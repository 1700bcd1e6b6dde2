"""Uploaded programs: storing them, having them checked, and their logs."""
