"""Charts as plain records, and their drawing with matplotlib."""
