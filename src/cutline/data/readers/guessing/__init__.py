"""Everything that Cutline infers about how a file was written. No other code guesses.

In the order of use: `file_format`, `sheet_choice`, `text_layout` (which draws on `header` and
`suspect_rows`), and then `notation` for each column that is read.
"""
