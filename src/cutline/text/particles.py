"""The Korean particle that follows a word, which depends on how the word ends."""

_AFTER_VOWEL = {"이": "가", "은": "는", "을": "를"}
_FINALS = 28  # Unicode orders the syllables by their final consonant last, with none first


def with_particle(name: str, particle: str) -> str:
    """For a figure's name. One that does not end in Hangul leans on the word for "value"."""
    if not "가" <= name[-1:] <= "힣":
        return f"{name} 값{particle}"
    ends_in_consonant = (ord(name[-1]) - ord("가")) % _FINALS
    return name + (particle if ends_in_consonant else _AFTER_VOWEL[particle])
