"""Runs a stranger's bot in WebAssembly, where it has only its question and a measure of fuel."""
