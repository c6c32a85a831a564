"""The name of every class but one, which is stored in English and shown in each language."""


class RestName(str):
    """Reads "not cat". Users' own text that reads like one is never translated."""

    __slots__ = ()

    @classmethod
    def of(cls, label: object) -> "RestName":
        return cls(f"not {label}")


def class_label(label: object, lang: str) -> str:
    if isinstance(label, RestName) and lang != "en":
        return f"{label.removeprefix('not ')} 외"
    return str(label)
