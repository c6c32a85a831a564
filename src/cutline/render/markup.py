"""Blocks as HTML and as Markdown, with users' text escaped."""

import re
from collections.abc import Sequence
from html import escape

from cutline.render.blocks import Block, Grid, Heading, Note
from cutline.render.terminal import printable

_NOTEBOOK_STYLE = (
    ".cutline table{border-collapse:collapse;margin:.3em 0 .8em;font-variant-numeric:tabular-nums}"
    ".cutline{overflow-x:auto}.cutline th{border-bottom:1px solid #999}"
    ".cutline td,.cutline th{padding:.2em .7em;text-align:right;white-space:nowrap}"
    ".cutline .left{text-align:left}.cutline h3{font-size:1.05em;margin:.9em 0 .2em}"
    ".cutline p{margin:.3em 0}.cutline .quiet{opacity:.7}"
    ".cutline .strong,.cutline .good,.cutline .bad,.cutline .caution{font-weight:600}"
    ".cutline .note{border-left:3px solid #e69f00;padding-left:.7em}"
)
_FLAG = re.compile(r"(?<![\w-])--[a-z]+(?:-[a-z]+)*")
_MARKDOWN_SIGNS = re.compile(r"[\\`*\[\]|~$#!&<>@:]|(?<![^\W_])_|_(?![^\W_])")


def to_html(blocks: Sequence[Block]) -> str:
    return "\n".join(map(_html, blocks))


def to_notebook_html(blocks: Sequence[Block]) -> str:
    # The classes stop MathJax from reading a name with two dollar signs as a formula.
    opening = '<div class="cutline tex2jax_ignore mathjax_ignore">'
    return f"{opening}<style>{_NOTEBOOK_STYLE}</style>{to_html(blocks)}</div>"


def _with_whole_flags(text: str) -> str:
    """Escaped. A browser would otherwise break a line after a flag's dashes."""
    return _FLAG.sub(r'<span class="flag">\g<0></span>', escape(text))


def _html(block: Block) -> str:
    if isinstance(block, Heading):
        return f"<h3>{escape(block.text)}</h3>"
    if isinstance(block, Note):
        message, rest = escape(block.message), _with_whole_flags(block.next_step)
        code = f"<code>{escape(block.code)}</code>"
        return f'<p class="note"><strong>{message}</strong> {rest} {code}</p>'
    if not isinstance(block, Grid):
        return f'<p class="{block.tone}">{escape(block.text)}</p>'

    def row(cells: Sequence[str], tag: str, tone: str = "plain") -> str:
        sides = [' class="left"' * block.is_left(column) for column in range(len(cells))]
        texts = list(map(escape, cells))
        if texts and tag == "td" and block.is_left(0):
            texts[0] = f"<span>{texts[0]}</span>"  # which, unlike a cell, can have a greatest width
        parts = (f"<{tag}{side}>{text}</{tag}>" for side, text in zip(sides, texts, strict=True))
        opening = "<tr>" if tone == "plain" else f'<tr class="{tone}">'
        return f"{opening}{''.join(parts)}</tr>"

    body = "".join(row(cells, "td", block.tone_of(at)) for at, cells in enumerate(block.rows))
    return f"<table><thead>{row(block.header, 'th')}</thead><tbody>{body}</tbody></table>"


def _escaped(text: str) -> str:
    """Text with a backslash before each character that Markdown would interpret."""

    def replacement(match: re.Match[str]) -> str:
        sign, following = match[0], match.string[match.end() : match.end() + 1]
        if sign in "<>:" and following in ("=", " ", "") and match.start():
            return sign
        return "\\" + sign

    return _MARKDOWN_SIGNS.sub(replacement, printable(text))


def to_markdown(blocks: Sequence[Block]) -> str:
    return "\n\n".join(map(_markdown, blocks)) + "\n"


def _markdown(block: Block) -> str:
    if isinstance(block, Heading):
        return f"### {_escaped(block.text)}"
    if isinstance(block, Note):
        return f"> **{_escaped(block.message)}** {_escaped(block.next_step)} (`{block.code}`)"
    if not isinstance(block, Grid):
        text = _escaped(block.text)
        return text if block.tone in ("plain", "quiet") else f"**{text}**"
    header, *rows = ([*map(_escaped, row)] for row in (block.header, *block.rows))
    rule = ["---" if block.is_left(place) else "---:" for place in range(len(header))]
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))
