import pytest

from tests.ui.secretary import Secretary


@pytest.fixture
def she(qtbot, home):
    secretary = Secretary(qtbot)
    yield secretary
    secretary.close()
    # The window carries on after a bug, and only its log tells. A test of that takes the log.
    log = secretary.take_log(home)
    assert not log, log
