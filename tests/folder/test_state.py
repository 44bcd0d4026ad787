import json
from pathlib import Path

from folders import RUN, contents
from helpers import command, write


def test_a_received_list_of_files_cannot_move_others(quick_figures):
    command(*RUN, "o", "--no-report")
    for file in Path("o/record").glob("state*"):
        write(file, json.dumps(json.loads(file.read_bytes()) | {"drawn": {"../s.toml": ""}}))
    assert command("report", "o") == 0
    assert Path("s.toml").exists()


def test_a_folder_of_a_later_format_is_left_alone(capsys):
    command(*RUN, "o", "--no-report")
    write(Path("o/record/state.json"), json.dumps({"format": 2}))
    before = contents("o")
    assert command(*RUN, "o", "--no-report") == 2
    assert "a later locopt" in capsys.readouterr().err
    assert contents("o") == before
