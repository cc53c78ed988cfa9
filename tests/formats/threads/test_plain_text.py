import pytest

from cases.formats.files import read_files

ERROR = "ImportError: libGL.so.1: cannot open shared object file: No such file or directory"
QUESTION = f"""\
Hi all! My container stops as it starts:

Traceback (most recent call last):
  File "app.py", line 1, in <module>
    import cv2
  File "/opt/venv/cv2/__init__.py", line 8, in <module>
    from .cv2 import *
{ERROR}

What am I missing?

Best regards

asker"""
ADVICE = "That is because the slim image has no OpenGL. Install it:\n\napt-get install libgl1"
NUMBERED = "Import fails\n\nDeployment\n1\n\n{}\n2\n\n{}\n\n1 Like\n3\n\n{}"
LAYOUTS = [
    NUMBERED,
    "Import fails\n\n#1\n{}\n\n#2\n{}\n\n#4\n{}",
    "Import fails\n\nasker · May 4, 2024\n\n{}\n\nresponder · May 5, 2024\n\n{}"
    "\n\nasker · 2d ago\n\n{}",
    "Import fails\n\n{}\n\nresponder commented on May 5\n{}\n\nasker commented on May 6\n{}",
    "Import fails\nasker  9:15 AM\n{}\nresponder  9:20 AM\n{}\nasker  9:31 AM\n{}",
]


def draft(text, name="thread.txt"):
    [record] = read_files([(name, text.encode())]).records
    return record.content


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_thread_gives_its_symptom_error_cause_and_fix(layout):
    case = draft(layout.format(QUESTION, ADVICE, "Thanks, that worked."))
    assert (case.title, case.status) == ("Import fails", "draft")
    assert case.symptom == (
        "My container stops as it starts:\n\n*(6 pasted lines left out)*\n\nWhat am I missing?"
    )
    assert case.log_excerpt.endswith(ERROR)
    assert case.root_cause == "That is because the slim image has no OpenGL."
    assert case.fix.startswith("**A reply that was confirmed to work:**")
    assert case.fix.endswith("```text\napt-get install libgl1\n```")
    assert case.sources == ["Thread saved as thread.txt"]


@pytest.mark.parametrize("reply", ["That has not worked.", "I will see if it works.", "Same here."])
def test_a_fix_that_nobody_confirmed_says_so(reply):
    assert draft(NUMBERED.format(QUESTION, ADVICE, reply)).fix.startswith("**An unconfirmed")


def test_the_askers_own_remedy_outranks_a_suggestion():
    fix = draft(NUMBERED.format(QUESTION, ADVICE, "Switching to the headless wheel fixed it.")).fix
    assert fix.startswith("**Reported to work:**\n\nSwitching")


def test_a_request_for_the_log_is_no_fix_and_the_log_that_follows_is_the_excerpt():
    question = "My build fails:\n\nninja: build stopped: subcommand failed."
    log = "Here is the rest of it:\n\nmain.c:3:10: fatal error: zlib.h: No such file or directory"
    case = draft(NUMBERED.format(question, "Could you post the whole log?", log))
    assert case.is_open
    assert case.excerpts == ["main.c:3:10: fatal error: zlib.h: No such file or directory"]


def test_two_failures_in_one_post_are_two_excerpts():
    other = "ModuleNotFoundError: No module named 'cv2'"
    case = draft(f"Import fails\n\nI get this:\n{ERROR}\nWithout it I get this:\n{other}")
    assert sorted(case.excerpts) == [ERROR, other]


def test_a_post_without_a_title_is_named_by_its_first_sentence():
    case = draft("Background\nI upgraded and now the wrong version runs. Why?")
    assert (case.title, case.excerpts) == ("I upgraded and now the wrong version runs", [])


def test_the_slug_outlasts_new_replies_and_differs_between_threads_of_one_title():
    slug = draft(NUMBERED.format(QUESTION, ADVICE, "Thanks")).slug
    assert slug.startswith("import-fails-")
    assert draft(NUMBERED.format(QUESTION, "Any news?", "No"), "renamed.txt").slug == slug
    assert draft(NUMBERED.format("Why is it slow?", ADVICE, "Thanks")).slug != slug


def test_secrets_and_names_are_left_out():
    token = "ghp_" + "a1B2" * 9
    question = f"I log in with {token}, as responder said. Why, @bystander?"
    text = LAYOUTS[2].format(question, f"Hello asker, try this.\n\nexport KEY={token}", "Thanks")
    content = str(draft(text.replace("Import fails", f"{token} fails"))).lower()
    assert "try this" in content
    assert not any(word in content for word in ("a1b2a1b2", "asker", "responder", "bystander"))


def test_colour_codes_reach_no_field_and_hide_no_secret():
    advice = "Run this, because you are logged out:\n\nexport API_KEY=\x1b[1mhunter2\x1b[0m"
    fix = draft(NUMBERED.format(QUESTION, advice, "Thanks")).fix
    assert "export API_KEY=***\n" in fix
