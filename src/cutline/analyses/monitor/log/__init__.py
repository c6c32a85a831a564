"""Reading a log of scored rows, and counting it in the bins of a reference."""
