"""The formats of a sheet: the bytes of an `.xlsx`, `.ods` or `.csv` file as tabs, and back."""
