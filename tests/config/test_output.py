import subprocess

import pytest

from tests.processes import TOUCHLINE, environment, touchline


@pytest.mark.process
def test_a_name_that_the_terminal_cannot_show_does_not_stop_a_command(data_folder, tmp_path):
    (file := tmp_path / "teams.csv").write_text("team,coach\nCogs,Łódź\n", "utf-8")
    touchline(data_folder, "create", "club", "--game", "grind")
    done = subprocess.run(
        [TOUCHLINE, "import", "club", file],
        env=environment(data_folder, PYTHONIOENCODING="cp1252"),
        capture_output=True,
        encoding="cp1252",
    )
    assert (done.returncode, "coach ?ód?" in done.stdout) == (0, True)
