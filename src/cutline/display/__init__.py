"""Result records laid out for a terminal, a notebook or Markdown."""
