"""One module for each topic. Each maps keys to an English and a Korean phrase."""
