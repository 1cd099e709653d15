"""An offer is one answer that an unsure row could have."""

from dataclasses import dataclass

from bunco_desk.domain.reconciling.verdicts import Answer


@dataclass(frozen=True, slots=True)
class Offer:
    """An offer is good if nothing casts doubt on it, so that one key may accept it.

    A long shot has only its amount to speak for it. It is listed after the plain answer, and casts
    doubt on every offer that follows it.
    """

    answer: Answer
    is_good: bool = True
    is_long_shot: bool = False
