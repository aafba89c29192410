import os

import pytest
from hypothesis import HealthCheck, settings

from bot.sharing import workers

workers.ENABLED = False  # but for the tests that are about them

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

os.environ.pop("WEATHERGAGE_WEB_URL", None)  # or every bot would open the developer's port


def pytest_terminal_summary(terminalreporter):
    if skipped := _in_a_browser(terminalreporter, "skipped"):
        terminalreporter.write_line(
            f"Left out: {len(skipped)} tests of the chart in a browser, which need Chromium on PATH.",
            yellow=True,
        )
    if _browser_missed(terminalreporter):
        terminalreporter.write_line(
            "REQUIRE_BROWSER is set, but the browser tests did not all run.", red=True
        )


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if not hasattr(session.config, "workerinput") and _browser_missed(reporter):
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED


def _browser_missed(reporter):
    required = os.getenv("REQUIRE_BROWSER")
    return required and (_in_a_browser(reporter, "skipped") or not _in_a_browser(reporter, "passed"))


def _in_a_browser(reporter, outcome):
    return [
        report for report in reporter.stats.get(outcome, ()) if report.nodeid.startswith("tests/browser/")
    ]
