"""The examples in the manual and in docstrings."""

import doctest
from pathlib import Path

import tripole


def test_the_manual_shows_what_happens():
    failed, attempted = doctest.testfile(
        str(Path(__file__).parents[3] / "docs" / "guide" / "python.md"), module_relative=False
    )
    assert attempted > 0
    assert failed == 0


def test_the_docstrings_show_what_happens():
    runner = doctest.DocTestRunner()
    # Without a module to compare with, the finder also takes what the package imports.
    for example in doctest.DocTestFinder().find(tripole, module=False, globs=vars(tripole)):
        runner.run(example)
    assert runner.tries > 0
    assert runner.failures == 0
