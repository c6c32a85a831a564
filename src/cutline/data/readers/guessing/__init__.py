"""Everything that Cutline infers about how a file was written. No other code guesses.

`file_format` goes first. For a workbook, `header` picks the sheet. `text_layout` describes a
delimited file, with the help of `header` and `suspect_rows`. `notation` then looks at each column.
"""
