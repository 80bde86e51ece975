"""Signatures, flags, help and TOML keys, which all come from one declaration."""

import inspect
import shlex
from collections.abc import Sequence
from functools import reduce

import numpy as np
import pytest

import sqlcoder
from sqlcoder.cli import main
from sqlcoder.cli.config import read_config
from sqlcoder.cli.flags import ALL_COMMANDS, build_parser
from sqlcoder.options.declaration import Options, option

each_command = pytest.mark.parametrize("words", ALL_COMMANDS, ids=" ".join)


@each_command
def test_each_argument_is_a_flag_with_its_default_in_the_help(words, capsys):
    with pytest.raises(SystemExit):
        main([*words, "--help"])
    shown = " ".join(capsys.readouterr().out.split())
    parameters = inspect.signature(reduce(getattr, words, sqlcoder)).parameters
    for name, parameter in parameters.items():
        assert parameter.kind is not parameter.VAR_KEYWORD and parameter.annotation
        is_positional = parameter.kind is parameter.POSITIONAL_OR_KEYWORD
        assert name == "con" or (name.upper() if is_positional else "--" + name.replace("_", "-")) in shown
        assert type(parameter.default) is not int or f"(default: {parameter.default})" in shown
    assert f"example: sqlcoder {' '.join(words)} " in shown


@each_command
def test_each_example_gives_what_the_same_toml_gives(words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    flags = vars(build_parser().parse_args(shlex.split(ALL_COMMANDS[words].example)[1:]))
    assert flags.pop("command") == words
    lines = [f"{name} = {str(value).lower() if value is True else repr(value)}" for name, value in flags.items()]
    (config := tmp_path / "job.toml").write_text("\n".join([f"[{'.'.join(words)}]", *lines]))
    assert read_config(config.relative_to(tmp_path), words, {}) == flags


@each_command
def test_an_option_that_a_command_lacks_is_an_error(words, capsys):
    with pytest.raises(sqlcoder.InputError, match='no option "colour"'):
        reduce(getattr, words, sqlcoder)(colour="red")
    with pytest.raises(SystemExit, match="2"):
        main([*words, "--colour", "red"])
    assert "no option --colour" in capsys.readouterr().err


def test_another_commands_option_is_an_error_and_a_near_one_is_offered(warehouse):
    with pytest.raises(sqlcoder.InputError, match='no option "text"'):
        sqlcoder.totals(warehouse, text="title")
    with pytest.raises(sqlcoder.InputError, match='closest is "min_confidence"'):
        sqlcoder.code(warehouse, min_confidense=0.5)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"overwrite": "no"}, "overwrite must be true or false"),
        ({"threads": 1.5}, "threads must be a whole number"),
        ({"keep_steps": True}, "keep_steps takes one file"),
        ({"into": 3}, "into takes one text"),
        ({"method": "centroid", "distance": "taxi"}, "distance must be one of"),
    ],
)
def test_a_value_of_the_wrong_type_is_refused(warehouse, given, message):
    with pytest.raises(sqlcoder.InputError, match=message):
        sqlcoder.code(warehouse, **given)


def test_none_is_the_default_and_whole_numbers_may_come_as_doubles(warehouse):
    """R passes 5 as 5.0."""
    usual = sqlcoder.code(warehouse, method="knn", k=5, dry_run=True)
    assert (
        sqlcoder.code(warehouse, method="knn", k=5.0, threads=1.0, rescue_k=None, dry_run=True).run_id == usual.run_id
    )


def test_an_empty_list_of_files_does_not_stand_for_the_usual_table(warehouse):
    for given in ({"postings": []}, {"skills": False}, {"reviewed": []}):
        with pytest.raises(sqlcoder.InputError):
            sqlcoder.code(warehouse, method="knn", **given)


def test_numpy_values_are_plain_ones(warehouse):
    plain = {"method": "knn", "dry_run": True, "rescue": True, "sector_boost": 3.0, "missing": [98, 99]}
    given = {"rescue": np.True_, "sector_boost": np.float32(3), "missing": np.array([98, 99]), "dry_run": 1}
    assert sqlcoder.code(warehouse, **plain | given).run_id == sqlcoder.code(warehouse, **plain).run_id


def test_explain_takes_shared_settings_only_for_its_method(cli, warehouse):
    (config := warehouse.with_name("job.toml")).write_text('k = 2\n[code]\nmethod = "knn"')
    explain = ["explain", warehouse, "--config", config, "--posting", 100000007]
    assert "(method blend)" in cli(*explain)[1]
    assert cli(*explain, "--method", "knn")[1].count('neighbour "') == 2


def test_an_option_can_be_declared_with_real_types():
    class Settings(Options):
        most: int | None = option("N", "", default=None)
        names: str | Sequence[str] = option("NAME", "", default=())

    assert Settings.declared["most"].parse is int and Settings(names="a").names == ["a"]


def test_nan_is_refused(cli, warehouse):
    assert cli("code", warehouse, "--min-confidence", "nan")[0] == 2
