import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import runner
from tests.helpers import SPECS, examples_of, process

TIC_TAC_TOE = SPECS / "tic-tac-toe.yaml"
UNPLAYABLE = [SPECS / f"{name}.yaml" for name in ("three-players", "unknown-leaf", "two-unknowns", "promising-moves")]
HUMANS = ["play", TIC_TAC_TOE, "--players", "human,human", "--names", "Ann,Bo"]


def saved():
    return next(iter(runner.solve(runner.load("game.yaml")).answers.values()))


def test_two_humans_with_typos_and_a_taken_square(cli):
    status, out, err = cli(*HUMANS, "--save", "game.yaml", typed="B2\nb2\nzz\nd9\n1 1\nhelp\nb1\n1,3\nb3\n")
    assert (status, err) == (0, "")
    assert "b2 is already taken by X" in out and "'zz' is not a square" in out and "off the board" in out
    assert " 1  O  X  O\n 2  .  X  .\n 3  .  X  ." in out and "The winner is Ann (X)" in out and "\033" not in out
    assert saved() == {"ask": "replay", "over": True, "value": 1}


def test_with_gravity_a_move_is_a_column(cli):
    out = cli("play", SPECS / "connect-three.yaml", "--players", "human,human", typed="b\nb\nb\nb1\n3\nquit\n").out
    assert "column b is full" in out and "'b1' is not a column" in out and " 1  .  O  .  .\n 2  .  X  X  ." in out


def test_a_utility_is_announced_without_a_winner(cli):
    out = cli("play", SPECS / "alpha-beta.yaml", "--players", "computer,computer").out
    assert "The value is 6." in out and "win" not in out


@pytest.mark.parametrize("game", UNPLAYABLE, ids=lambda path: path.stem)
def test_play_needs_two_sides_and_known_leaves(game, cli):
    status, _, err = cli("play", game)
    assert status == 2 and "cannot be played" in err


def test_a_draw_is_announced(cli):
    assert "draw" in cli(*HUMANS, typed="a1\nb2\nc3\nb1\nb3\na3\nc1\nc2\na2\n").out


def test_hint_and_undo_against_the_computer(cli):
    out = cli("play", TIC_TAC_TOE, "--save", "game.yaml", typed="undo\na1\nhint\nundo\nb2\nquit\n").out
    assert "no move of yours" in out and "plays b2 (value 0, proved)" in out and "Hint: " in out
    assert "Took back a1, b2" in out and "moves: [b2, " in Path("game.yaml").read_text()


def test_the_end_of_input_keeps_the_moves_so_far(cli):
    status, out, _ = cli(*HUMANS, "--save", "game.yaml", typed="a1\nb2\n")
    assert status == 0 and "unfinished after 2 moves" in out and saved()["over"] is False


def test_ctrl_c_keeps_the_moves_so_far(tmp_path):
    command = [sys.executable, "-m", "runner", *map(str, HUMANS), "--save", tmp_path / "game.yaml"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as game:
        print("c3", file=game.stdin, flush=True)
        while not game.stdout.readline().startswith(" 3  .  .  X"):
            assert game.poll() is None
        game.send_signal(signal.SIGINT)
        assert (game.wait(30), game.stderr.read()) == (0, "")
    assert "moves: [c3]" in (tmp_path / "game.yaml").read_text()


def test_saving_never_replaces_a_spec(cli):
    Path("mine.yaml").write_text("title: mine")
    assert cli(*HUMANS, "--save", "mine.yaml", typed="a1\n").status == 2
    assert Path("mine.yaml").read_text() == "title: mine"


@pytest.mark.parametrize("game", sorted(set(examples_of("games")) - set(UNPLAYABLE)), ids=lambda path: path.stem)
def test_two_computers_finish_every_game_and_the_record_replays(game, cli):
    command = ["play", game, "--players", "computer,computer", "--seed", 4, "--depth", 3, "--save", "game.yaml"]
    first = cli(*command)
    assert first.status == 0 and saved()["over"] and cli(*command) == first
    assert f"The value is {saved()['value']}.".replace("-", "−") in first.out


def at_a_terminal(typed, **environment):
    import pty

    ours, theirs = pty.openpty()
    env = {key: value for key, value in os.environ.items() if key != "NO_COLOR"} | {"TERM": "xterm"} | environment
    os.write(ours, typed.encode())
    subprocess.run(
        [sys.executable, "-m", "runner", "play", TIC_TAC_TOE], stdin=theirs, stdout=theirs, env=env, timeout=60
    )
    os.write(theirs, b"THE END")
    seen = b""
    while b"THE END" not in seen:
        seen += os.read(ours, 65536)
    return seen.decode()


@pytest.mark.slow
def test_at_a_terminal_two_humans_choose_who_is_x():
    plain = at_a_terminal("3\nAnn\nBo\n2\nquit\n", NO_COLOR="1")
    assert "Bo (X) plays Ann (O)" in plain and "\033[1;" not in plain
    assert "\033[1;" in at_a_terminal("1\nquit\n")


def test_only_a_game_can_be_played():
    done = process("play", SPECS / "pacman.yaml")
    assert done.returncode == 2 and "only a game" in done.stderr
