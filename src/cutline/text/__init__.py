"""Number formats, and the English and Korean wording."""
