"""The house bots of Face to Face. Each answers with the whole rest of its turn."""
