"""The games for reinforcement learning. The encodings need only NumPy; the rest needs `rl`."""
