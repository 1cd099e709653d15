"""The rotation says which table the winners and the losers go to after a round."""

from bunco_desk.domain.model.rules import Rules


def destination(rules: Rules, table: int, won: bool, tables: int) -> int:
    """Return the table that a side goes to next. Table 0 is the head table."""
    last = tables - 1
    rotation = "ladder" if rules.partners == "none" else rules.rotation
    up_or_around = table - 1 if table else last
    if rotation == "losers_move":
        return table if won else up_or_around
    if rotation == "winners_move":
        return up_or_around if won else table
    if won:
        return max(table - 1, 0)
    if rotation == "ladder":
        return min(table + 1, last)
    return last if table == 0 else table
