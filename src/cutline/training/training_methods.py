"""What training adds to the report's paragraph on methods."""

from collections.abc import Iterator

from cutline.analyses.report.content import source_name
from cutline.common.types import Record
from cutline.text.formats import exact, listing
from cutline.training.training_methods_phrases import TRAINING_METHODS

_MOST_NAMED = 20  # predictors. The report's table of columns has them all.


class Methods:
    """The sentences for one run's record, in one language."""

    def __init__(self, record: Record, lang: str) -> None:
        self.record, self.method, self.lang = record, record["method"], lang

    def say(self, key: str, **values: object) -> str:
        return TRAINING_METHODS.say(key, self.lang, **{**self.method, **values})

    def about_data(self) -> list[str]:
        return [*self._split(), *self._predictors(), *self._models(), self.say("tested")]

    def how_set(self) -> list[str]:
        """How the threshold came about, where there is one."""
        if (choice := self.record["choice"]) is None:
            return [self.say("threshold.stated")] * (self.record["threshold"] is not None)
        goal, guarantee = choice["goal"], choice["guarantee"]
        point = f"threshold.{goal['metric']}"
        key = point if point in TRAINING_METHODS else f"threshold.{goal['direction']}"
        sentences = [self.say(key, **goal)]
        if requirements := choice["requirements"]:
            key = "threshold.guaranteed" if guarantee else "threshold.required"
            sentences.append(self.say(key, requirements=requirements, **guarantee or {}))
        return sentences

    def _names(self, names: list[str]) -> str:
        return listing((f'"{name}"' for name in names), _MOST_NAMED, self.lang)

    def _split(self) -> Iterator[str]:
        method = self.method
        name = method["file"] and source_name({"source": method["file"]})
        yield self.say("file" if name else "table", name=name, target=self.record["target"])
        for cause, rows in method["left_out"].items():
            if rows:
                yield self.say(f"left_out.{cause}", rows=rows)
        yield self.say(f"split.{method['split']}")
        if keys := method["entity_keys"]:
            yield self.say("together.entity_keys", keys=self._names(keys))
        if stamps := method["copies_differ_in"]:
            yield self.say("together.stamped_copies", names=self._names(stamps))
        elif method["groups_copies"]:
            yield self.say("together.groups_copies")
        if keys or method["groups_copies"]:
            yield self.say(f"together.{method['groups_kept']}")

    def _predictors(self) -> Iterator[str]:
        features = self.method["features"]

        def named(field: str, value: object = True) -> list[str]:
            return [each["name"] for each in features if each.get(field) == value]

        yield self.say("predictors", names=self._names([each["name"] for each in features]))
        for each in features[:_MOST_NAMED]:
            if "letters" in each:
                yield self.say("letter" if each["letters"] == 1 else "letters", **each)
            elif "edges" in each:
                edges = listing(map(exact, each["edges"]), len(each["edges"]), self.lang)
                yield self.say("bands", name=each["name"], edges=edges)
            elif "parts" in each:
                units = dict.fromkeys(part.partition("_")[0] for part in each["parts"])
                parts = [self.say(f"part.{unit}") for unit in units]
                yield self.say("date", name=each["name"], parts=parts)
        if zeros := named("zero_is_missing"):
            yield self.say("zeros", names=self._names(zeros))
        for role in ("numeric", "ordinal", "nominal"):
            if named("role", role):
                yield self.say(f"role.{role}")
        if self.method["impute"] != "drop" and named("role", "numeric") + named("role", "ordinal"):
            yield self.say(f"impute.{self.method['impute']}")
        if marked := named("marks_gaps"):
            yield self.say("marks_gaps", names=self._names(marked))

    def _model(self, name: str) -> str:
        return self.say(f"model.{name}") if f"model.{name}" in TRAINING_METHODS else name

    def _models(self) -> Iterator[str]:
        method = self.method
        tried = [
            self._model(each["name"]) for each in self.record["leaderboard"] if not each["baseline"]
        ]
        folds = self.say(f"folds.{method['fold_kind']}")
        yield self.say("compared" if len(tried) > 1 else "validated", models=tried, scheme=folds)
        for step in ("resample", "class_weight"):
            if method[step]:
                yield self.say(f"{step}.{method[step]}")
        if method["weights"]:
            yield self.say("weights")
        chosen = self._model(self.record["model"])
        yield self.say("chosen" if len(tried) > 1 else "refitted", model=chosen)
        if size := method["boosting"]:
            yield self.say("stopped" if size["stopped_early"] else "not_stopped", **size)
        yield self.say(f"calibrate.{method['calibrate'] or 'none'}")
        if method["balances_decisions"]:
            yield self.say("balances_decisions")
