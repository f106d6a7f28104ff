import json
import shutil
import signal
import subprocess
import sys
from datetime import UTC, datetime

import pytest
from click.testing import CliRunner

from bot.cli import main
from engine.errors import InputError
from engine.learning.contest import Contest, Held, Reliability, retrain
from engine.versions import Model, Versions

NOW = datetime(2027, 1, 4, tzinfo=UTC)
# It dies before its nth call that touches the disk.
DYING = """
import os, signal, sys
from datetime import UTC, datetime
from engine.versions import Model, Versions

left = int(sys.argv[1])
def count(event, _):
    global left
    if event in ("open", "os.rename", "os.mkdir") and (left := left - 1) == 0:
        os.kill(os.getpid(), signal.SIGKILL)

def write(folder):
    for name in ("trees", "more"):
        (folder / name).write_text("new")

versions = Versions(Model.GRADER)
with versions.locked():
    sys.addaudithook(count)
    versions.add(write, [], datetime.now(UTC))
"""


def winner(text):
    def write(folder):
        for name in ("trees", "more"):
            (folder / name).write_text(text)

    return lambda _serving: Contest([f"made {text}"], write)


def learn(text, *, unattended=False):
    return retrain(Model.GRADER, text, winner(text), NOW, unattended=unattended)


def served():
    folder = Versions(Model.GRADER).serving_folder()
    return folder and {(folder / name).read_text() for name in ("trees", "more")}


def clozebot(*words):
    return CliRunner().invoke(main, words)


def test_versions_are_listed_and_rolled_back_one_by_one():
    learn("first")
    learn("second")
    assert (
        "* grader 2: learned 2027-01-04T00:00:00+00:00\n    made second"
        in clozebot("models").output
    )
    assert "Version 1" in clozebot("models", "rollback", "grader").output
    assert served() == {"first"}
    clozebot("models", "rollback", "grader")
    assert served() is None
    assert "serves already" in clozebot("models", "rollback", "grader").output
    assert "no usable grader 7" in clozebot("models", "rollback", "grader", "--to", "7").output
    clozebot("models", "rollback", "grader", "--to", "2")
    assert served() == {"second"}
    assert "* ranker 0: shipped" in clozebot("models").output


def test_the_worker_waits_for_new_evidence_and_never_undoes_a_rollback():
    assert learn("first", unattended=True)
    assert not learn("first", unattended=True)
    Versions(Model.GRADER).roll_back()
    assert not learn("second", unattended=True)
    assert served() is None
    learn("second")
    assert learn("third", unattended=True)
    assert served() == {"third"}


def test_a_version_of_another_release_does_not_serve(models_folder):
    learn("first")
    about = models_folder / "grader" / "1" / "about.json"
    about.write_text(json.dumps(json.loads(about.read_text()) | {"base": "older"}))
    assert served() is None
    assert "for another release" in clozebot("models").output


def test_a_damaged_store_is_named(models_folder):
    learn("first")
    (models_folder / "grader" / "state.json").write_text("[")
    assert "state.json is missing or damaged" in clozebot("models").output


@pytest.mark.parametrize("name", ["state.json", "1/about.json"])
def test_a_newer_releases_record_is_refused_as_such(models_folder, name):
    learn("first")
    (models_folder / "grader" / name).write_text('{"format": 2, "unknown": true}')
    assert "is from a newer clozebot" in clozebot("models").output


def test_two_runs_cannot_overlap():
    with Versions(Model.GRADER).locked(), pytest.raises(InputError, match="being trained"):
        learn("first")


def test_a_run_that_is_killed_at_any_step_of_saving_leaves_the_old_model_serving(models_folder):
    learn("old")
    step = 1
    while status := subprocess.call([sys.executable, "-c", DYING, str(step)]):
        assert status == -signal.SIGKILL
        assert served() == {"old"}
        if len(Versions(Model.GRADER).all()) > 1:  # Whole, but never made to serve.
            shutil.rmtree(models_folder / "grader" / "2")
        step += 1
    assert step > 10
    assert served() == {"new"}


@pytest.mark.parametrize(
    ("wins", "losses", "new", "verdict"),
    [
        (10, 0, Reliability(harmful=5, useful=100), "accepted"),
        (0, 10, Reliability(harmful=0, useful=100), "not clearly better"),
        (5, 4, Reliability(harmful=0, useful=100), "not clearly better"),
        (0, 0, Reliability(harmful=0, useful=100), "not clearly better"),
        (10, 0, Reliability(harmful=5.5, useful=100), "accepted"),
        (10, 0, Reliability(harmful=6, useful=200), "less reliable"),
        (10, 0, Reliability(harmful=0, useful=50), "less reliable"),
    ],
)
def test_only_a_clearly_better_and_no_less_reliable_model_wins(wins, losses, new, verdict):
    held = [Held(str(n), n >= wins, not wins <= n < wins + losses) for n in range(30)]
    contest = Contest()
    won = contest.judge("Model", held, lambda: (Reliability(harmful=5, useful=100), new), 0.5)
    assert won == (verdict == "accepted")
    assert verdict in contest.report[0]
