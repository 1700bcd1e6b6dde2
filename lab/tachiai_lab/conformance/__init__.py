"""Checks that a game keeps the promises on which servers, records and bots depend."""
