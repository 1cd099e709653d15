"""The kitty is the club's own money. It may have a name, and some of it may still be owed."""

_WORDS_FOR_MONEY = ("kitty", "fund", "funds", "jar", "pot", "money", "savings", "account")


def kitty_words(own_name: str) -> str:
    """Fit the club's name for its kitty into a sentence, as in `the Christmas party kitty`."""
    words = own_name.split()
    if words and words[0].casefold() in ("the", "our"):
        del words[0]
    if not words or words[-1].casefold() not in _WORDS_FOR_MONEY:
        words.append("kitty")
    return " ".join(["the", *words])
