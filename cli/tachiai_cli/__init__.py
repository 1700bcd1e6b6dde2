"""The tachiai command: the one place that knows every part."""
