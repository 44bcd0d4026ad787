import shutil
from pathlib import Path

from folders import RUN
from helpers import command, stored

from locopt.folder.output import Folder


def test_another_scenarios_record_is_not_served():
    command(*RUN, "a", "--no-report")
    command(*RUN, "b", "--no-report", "--seed", 2)
    own = stored("a")["solution"]
    shutil.copytree("b/record/runs", "a/record/runs", dirs_exist_ok=True)
    shutil.copy("b/record/document.json.gz", "a/record")
    assert command(*RUN, "a", "--no-report") == 0
    assert stored("a")["solution"] == Folder(Path("a")).load().result["solution"] == own
