"""The sheet of Sumo, the one game whose cards are data: a row for each card."""
