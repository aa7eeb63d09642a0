import pytest

from tests.builder.commands.serving import Served


@pytest.fixture
def serve():
    started = []
    yield lambda *site: started.append(Served(*site)) or started[-1]
    for served in started:
        served.process.terminate()
        served.process.wait()
