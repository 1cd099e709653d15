import pytest

from tests.ui.secretary import Secretary


@pytest.fixture
def she(qtbot):
    secretary = Secretary(qtbot)
    yield secretary
    secretary.close()
