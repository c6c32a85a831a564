"""Labels are neither borrowed from another pool, nor spent where they can show nothing."""

import numpy as np
import pandas as pd
import pytest

import cutline
from cutline import InputError, LabelsNeededError, NoThresholdError

RNG = np.random.default_rng(0)
SCORES = np.sort(RNG.random(5000))
TRUTH, GROUPS = RNG.random(5000) < SCORES**2, RNG.choice(["a", "b"], 5000)
POOL = pd.DataFrame({"s": SCORES, "g": GROUPS, "y": TRUTH})
CHOSEN_ON = cutline.evaluate("y", "s", data=POOL, by="g")
RULE = CHOSEN_ON.choose(require="precision >= 0.7").rule


def audited(scores=SCORES, label=TRUTH.take, **options):
    return cutline.audit(scores, label=label, notify=len, **options)


def never(_):
    raise AssertionError("no label is needed to know")


@pytest.mark.parametrize("require", ["precision >= 0.7", "precision >= 0.985"])
def test_an_earlier_result_serves_only_its_own_pool(require):
    try:
        earlier = audited(label=lambda rows: TRUTH[rows] & (rows % 9 > 0), require=require)
    except NoThresholdError as refusal:
        earlier = refusal
    assert audited(rule=RULE, known=earlier).labels_used
    with pytest.raises(InputError, match="other rows or other scores"):
        audited(SCORES**1.01, never, rule=RULE, known=earlier)
    assert audited(SCORES**1.01, rule=RULE, known=earlier.labels).labels_used


@pytest.mark.parametrize("per", [None, "g"])
def test_scores_on_another_scale_are_refused_before_the_first_label(per):
    rule, pool = (
        CHOSEN_ON.choose(require="precision >= 0.7", per=per).rule,
        POOL.eval("s = s * 100"),
    )
    with pytest.raises(InputError, match="percentages"):
        audited("s", never, data=pool, rule=rule)
    assert audited("s", data=pool, rule=rule, any_scale=True).status == "failed"


def test_so_is_the_precision_of_no_flags():
    with pytest.raises(InputError, match="No labels could test precision"):
        audited(SCORES[:2000], never, rule=RULE)


def test_a_batch_hides_decisions_and_may_come_back_in_several_sheets(tmp_path):
    options = {"rule": RULE, "folder": tmp_path, "rounds": 1, "budget": 200, "notify": len}
    pool = POOL.assign(predicted=RULE.threshold <= SCORES)
    with pytest.raises(LabelsNeededError):
        cutline.audit(data=pool, **options)
    (written,) = tmp_path.glob("batch*.csv")
    batch = pd.read_csv(written).assign(label=lambda rows: rows["y"].astype(int))
    assert "predicted" not in batch
    with pd.ExcelWriter(written.with_suffix(".xlsx")) as book:
        batch[::2].to_excel(book, sheet_name="first", index=False)
        batch[1::2].to_excel(book, sheet_name="second", index=False)
    assert sum(cutline.audit(data=pool, **options).labels["label"]) == batch["label"].sum()
