import re
from dataclasses import replace
from pathlib import Path

import pytest

from cases.formats.files import read_files
from cases.formats.markdown import read_case, write_case

FILE = """\
---
title: Disk full
tags: [no, 404]
---

## Symptom

Writes fail.

## Log

```text
write: No space left on device
```

## Root cause

Old images.
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n"])
def test_a_file_is_read_with_any_line_ending(newline):
    case = read_case(FILE.replace("\n", newline), "disk-full")
    assert (case.slug, case.tags, case.root_cause) == ("disk-full", ["no", "404"], "Old images.")
    assert case.excerpts == ["write: No space left on device"]


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("---\ntitle", "title", "1: front matter: is missing"),
        ("Disk full", "Error: disk full", "2: front matter: mapping values"),
        ("404]", "404", "3: front matter: did not find"),
        ("tags:", "tag:", "3: tag: is not a field"),
        ("tags:", "title:", "3: title: is given twice, first on line 2"),
        ("tags:", "symptom:", "6: symptom: is given twice, first on line 3"),
        ("[no, 404]", "[&a x, *a]", "2: front matter: is nested too deeply"),
        ("## Symptom", "Symptom", "6: text: 'Symptom' is in no section"),
        ("device\n```", "device", "12: text: this code block is never closed"),
        ("device\n```", "device\n```\nor", "15: log_excerpt: 'or' stands outside"),
        ("## Root cause", "## Log", "16: log_excerpt: is given twice"),
        ("## Root cause\n\nOld images.", "", " root_cause: is missing"),
    ],
)
def test_a_problem_names_its_line(old, new, problem):
    [found] = read_files([("a.md", FILE.replace(old, new).encode())]).problems
    assert str(found).startswith(f"a.md:{problem}")


def test_text_that_looks_like_a_section_moves_to_the_front_matter():
    case = replace(read_case(FILE, "disk-full"), fix="First:\n## Check\nthen prune.")
    assert "\nfix: " in write_case(case)
    assert read_case(write_case(case), "other") == case


def test_the_example_in_the_manual_is_a_valid_case():
    manual = (Path(__file__).parents[2] / "docs/case-files.md").read_text("utf-8")
    example = re.search(r"````markdown\n(.*?)````", manual, re.DOTALL)[1]
    assert len(read_case(example, "example").excerpts) == 2


def test_a_heading_may_follow_a_non_breaking_space():
    assert read_case(f"{FILE}\n##\xa0Fix\n\nPrune.\n", "disk-full").fix == "Prune."
