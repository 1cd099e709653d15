"""The Money page names what an older version left wrong, and mends it at the press of a button."""

import pytest

from bunco_desk.ui.kit.dialog import QuestionForm
from tests.services.bookkeeping import old_faults
from tests.services.bookkeeping.test_mending import FAULTS, MENDS, figures
from tests.ui.money.test_payments import buttons


@pytest.mark.parametrize(("fault", "label"), MENDS)
def test_each_fault_is_shown_with_its_mends_and_goes_once_it_is_mended(she, club, fault, label):
    getattr(old_faults, fault)(club)
    mends = FAULTS[fault][1]
    she.start(club).click("Money")
    assert set(mends) <= buttons(she)
    assert "Checks to deposit is" not in she.reads()  # which would offer to move part of them
    she.click(label)
    if isinstance(she.front, QuestionForm):  # it changes a deposit
        she.press("Return")
    assert (figures(club), "That is mended." in she.reads()) == (mends[label], True)
    assert not set(mends) & buttons(she)
