"""The examples in the manual and in docstrings."""

import doctest
import re
from pathlib import Path

import pytest

import tripole

GUIDE = Path(__file__).parents[3] / "docs" / "guide"


@pytest.mark.parametrize("page", ["python.md", "datasets.md"])
def test_the_manual_shows_what_happens(page, shell):
    for script in re.findall("```sh\n(.*?)```", (GUIDE / page).read_text(), re.DOTALL):
        ran = shell(script)
        assert ran.returncode == 0, ran.stderr
    failed, attempted = doctest.testfile(str(GUIDE / page), module_relative=False)
    assert attempted > 0
    assert failed == 0


def test_the_docstrings_show_what_happens():
    runner = doctest.DocTestRunner()
    # Without a module to compare with, the finder also takes what the package imports.
    for example in doctest.DocTestFinder().find(tripole, module=False, globs=vars(tripole)):
        runner.run(example)
    assert runner.tries > 0
    assert runner.failures == 0
