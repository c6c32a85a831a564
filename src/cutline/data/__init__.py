"""From the arguments of a call to checked columns, and back to files."""
