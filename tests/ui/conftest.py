import pytest

from bunco_desk.printing.canvas import Canvas
from tests.ui.secretary import Secretary


@pytest.fixture
def she(qtbot, home):
    secretary = Secretary(qtbot)
    yield secretary
    secretary.close()
    # The window carries on after a bug, and only its log tells. A test of that takes the log.
    log = secretary.take_log(home)
    assert not log, log


@pytest.fixture
def big_screen(she, monkeypatch):
    """Opens it, and gives a way to read what it shows."""
    drawn, text = [], Canvas.text
    monkeypatch.setattr(
        Canvas,
        "text",
        lambda c, box, words, *a, **k: (drawn.append(words), text(c, box, words, *a, **k)),
    )

    def read():
        if she.page.bar.big_screen is None:
            she.click("More for this night")
            she.menu("Put it on the big screen")
        drawn.clear()
        she.page.bar.big_screen.grab()
        return " | ".join(drawn)

    return read
