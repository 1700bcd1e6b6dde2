"""The measurements behind docs/reviews.md."""
