"""What `tachiai tournament` needs: its options, its text, and following a tournament."""
