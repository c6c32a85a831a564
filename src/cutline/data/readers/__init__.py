"""Files, frames and arrays, read into columns."""
