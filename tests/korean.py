"""Finding English in Korean output. Give columns and classes Korean names, and none should show."""

import re
from html.parser import HTMLParser

from matplotlib.text import Text

ABBREVIATIONS = {"Cutline", "ROC", "AUC", "AP", "PR", "KS", "ECE", "TP", "FP", "FN", "TN", "SMOTE"}
ABBREVIATIONS |= {"ICI", "Emax", "logit"}
CITED = {"Buderer", "Hanley", "McNeil", "Obuchowski", "metafor"}  # as a Korean paper has them
NUMBERS = {"inf"}  # as a table's cell shows infinity; `non_numbers_in` keeps it out of sentences
COMMANDS = {"evaluate", "choose", "check", "compare", "calibration", "apply", "train", "describe"}
COMMANDS |= {"recalibrate"}
_TYPED = re.compile(
    r"""(?<![A-Za-z])--?[a-z][a-z-]*(\ [a-z_]+(?![A-Za-z]))?  # a flag, perhaps with its value
    | \.?[a-z_]+\([a-z_0-9=.,'"\ ]*\)  # a call
    | (?<![A-Za-z])[a-z_]+=(True|False|'[a-z_]+')?  # a keyword
    | \[[a-z_]+\] | `[a-z_]+`  # a finding's code
    | cutline\ [a-z]+
    | (?<=\w)\\?:(day|week|month|quarter|year)  # a period, as typed after its column
    | [\w/.-]*\.(csv|json|html|parquet)
    """,
    re.VERBOSE,
)
_WORD = re.compile(r"[A-Za-z][A-Za-z_]+")  # single letters are symbols: F1, p, 1e-5
_NOT_A_NUMBER = re.compile(r"(?<![A-Za-z_])(nan|inf)(?![A-Za-z_])", re.IGNORECASE)


def english_in(text, allowed=()):
    """Each Latin word that is not something to type or an accepted abbreviation, in its context."""
    prose, known = _TYPED.sub(" ", text), {*ABBREVIATIONS, *CITED, *NUMBERS, *COMMANDS, *allowed}
    return {
        word[0]: prose[max(word.start() - 25, 0) : word.end() + 25]
        for word in _WORD.finditer(prose)
        if word[0] not in known
    }


def non_numbers_in(text):
    """The lines that show Python's spelling of an undefined or infinite number."""
    return [line for line in text.splitlines() if _NOT_A_NUMBER.search(line)]


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts, self.is_hidden = [], False

    def handle_starttag(self, tag, attrs):
        self.is_hidden = tag in ("script", "style", "code")
        self.texts += [value for name, value in attrs if name in ("title", "aria-label", "alt")]

    def handle_endtag(self, tag):
        self.is_hidden = False

    def handle_data(self, data):
        if not self.is_hidden:
            self.texts.append(data)


def visible_text(html):
    """What a page shows or reads aloud, without what it marks as code."""
    reader = _Reader()
    reader.feed(html)
    return "\n".join(filter(None, reader.texts))


def plot_text(ax):
    return "\n".join(each.get_text() for each in ax.figure.findobj(Text))
