"""The names of a number's bands."""

from cutline.text.templates import Phrase

BAND_NAMES: dict[str, Phrase] = {
    "from_to": ("{low} to {high}", "{low}~{high}"),
    "under": ("under {high}", "{high} 미만"),
    "from_to_under": ("{low} to under {high}", "{low} 이상 {high} 미만"),
    "and_over": ("{low} and over", "{low} 이상"),
}
