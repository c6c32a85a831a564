"""The four counts as printed. The spaces line the headings up with cells of `CELL_WIDTH`."""

from cutline.text.phrases import Phrasebook

CELL_WIDTH = 18
CONFUSION = Phrasebook(
    {
        "matrix": (
            "                 Predicted negative  Predicted positive\n"
            "Actual negative  {tn}  {fp}\n"
            "Actual positive  {fn}  {tp}",
            "                    음성 예측           양성 예측\n"
            "실제 음성  {tn}  {fp}\n"
            "실제 양성  {fn}  {tp}",
        ),
    }
)
