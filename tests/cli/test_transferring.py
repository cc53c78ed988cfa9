import json

from tests.samples import MKL, MKL_LOG


def test_import_match_and_export(installation):
    (installation.folder / "cases.jsonl").write_text(json.dumps(MKL))
    assert "1 created" in installation.run("import", "cases.jsonl").stdout
    reply = json.loads(installation.run("match", "--json", stdin=MKL_LOG).stdout)
    assert (reply["verdict"], reply["matches"][0]["slug"]) == ("known", MKL["slug"])
    assert "LD_LIBRARY_PATH" in installation.run("match", stdin=MKL_LOG).stdout
    installation.run("export", "out")
    assert [path.name for path in (installation.folder / "out").iterdir()] == ["libmkl-missing.md"]
    assert installation.run("check", "out").returncode == 0
    assert "1 unchanged" in installation.run("import", "out").stdout


def test_a_bad_file_is_named_with_its_line_and_field(installation):
    (installation.folder / "bad.jsonl").write_text(json.dumps(MKL) + '\n{"slug": "x"}')
    for command in ("import", "check"):
        done = installation.run(command, "bad.jsonl", "absent.md")
        assert done.returncode == 2
        assert "bad.jsonl:2: title: is missing" in done.stderr
        assert "absent.md: No such file" in done.stderr
    assert "Exported 0 cases" in installation.run("export", "out").stdout
