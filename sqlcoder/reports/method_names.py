"""The coding methods, and the ways in which they decide, for a reader who knows none of them."""

from .origin import classification_name

# Each method's name, and how it works.
_METHODS = {
    "blend": (
        "Combined model",
        "Weighs together all that it is given of a posting, such as its skills, group, sector and text.",
    ),
    "knn": ("Similar postings", "Lets the coded postings of the same group with the most similar skills vote."),
    "centroid": ("Skill profiles", "Takes the code in the posting's group whose typical skills fit it best."),
    "modal": ("Commonest code", "Always takes the commonest code in the posting's group. It is the baseline to beat."),
}
_SETTINGS = {
    "k": "neighbours",
    "sector_boost": "weight of the same sector",
    "restrictor": "groups",
    "max_train": "most postings compared",
    "rescue": "search outside groups",
}
_DECISIONS = {
    "blend": "By the model, in the usual way",
    "blend_parent": "From a broader group, as its own had no coded posting",
    "blend_global": "Without a group to go by",
    "knn": "By a vote of similar postings",
    "knn_global": "By a vote of similar postings of any group",
    "centroid": "By the skill profile that fitted best",
    "single_candidate": "Its group had only one code",
    "frequency": "Given the commonest code of its group",
    "no_match": "Left without a code: no group, or no coded posting in it",
}


def method_name(variant: str) -> str:
    """knn:k=5 is "Similar postings (neighbours: 5)". A method that is not listed here keeps its own name."""
    method, *parts = variant.split(":")
    settings = []
    for part in parts:
        key, _, value = part.partition("=")
        key, value = key.replace("-", "_"), classification_name(value) or value
        settings.append(": ".join(filter(None, [_SETTINGS.get(key, key.replace("_", " ")), value])))
    name = _METHODS[method][0] if method in _METHODS else method
    return f"{name} ({', '.join(settings)})" if settings else name


def method_descriptions(variants: list[str]) -> list[dict[str, str]]:
    methods = dict.fromkeys(variant.partition(":")[0] for variant in variants)
    return [
        {"Method": _METHODS[each][0], "How it chooses a code": _METHODS[each][1], "Name in sqlcoder": each}
        for each in methods
        if each in _METHODS
    ]


def decision_name(method: str) -> str:
    """Words for a value of a result's column `method`."""
    return _DECISIONS.get(method, method.replace("_", " "))
