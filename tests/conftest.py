import os

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("quick", max_examples=150, derandomize=True, deadline=None, database=None)
settings.register_profile("thorough", max_examples=20_000, deadline=2000, database=None)
settings.load_profile("quick")  # unless --hypothesis-profile names the other


def pytest_addoption(parser):
    parser.addoption("--random-users", default="0:2", help="the range of seeds for the random user, 250 gestures each")


def pytest_generate_tests(metafunc):
    if "user_seed" in metafunc.fixturenames:
        metafunc.parametrize("user_seed", range(*map(int, metafunc.config.getoption("random_users").split(":"))))


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("LINSEP_HOME", str(tmp_path_factory.mktemp("home")))


@pytest.fixture
def command(capsys):
    """Runs `linsep WORDS`, and gives its exit status, output and errors."""
    from linsep.main import main

    def run(*words):
        status = main([str(word) for word in words])
        return status, *capsys.readouterr()

    return run
