"""This was the first way to find a name. The app uses `name_search.find_name`."""


def match_quality(typed: str, key: str) -> int:
    """Return how well the search key `typed` finds the search key `key`, from 0 to 4."""
    if key == typed:
        return 4
    if key.startswith(typed):
        return 3
    words = key.replace("-", " ").split()
    if all(any(word.startswith(part) for word in words) for part in typed.split()):
        return 2
    return 1 if typed in key else 0
