"""A term that is declared reaches every front end, and means the same in each."""

import inspect
import json

import pytest

import vpanalyzer as vpa
from vpanalyzer.model.terms import MoneyTerms, terms_in
from vpanalyzer.web.pages import page, respond

SAMPLES = {"MONEY": "5", "PCT": "2%"}
TAXED = {"handpay": "100", "tax": "10%"}  # so that each term in money changes the return


@pytest.mark.parametrize("name", terms_in(MoneyTerms))
def test_a_term_is_a_keyword_a_flag_a_field_and_a_column(name, cli, tmp_path):
    given = TAXED | {name: SAMPLES[terms_in(MoneyTerms)[name].metavar]}
    by_keyword = vpa.rtp("job-9-6", **given).rtp
    assert by_keyword != vpa.rtp("job-9-6", **TAXED).rtp

    flags = [f"--{keyword.replace('_', '-')}={value}" for keyword, value in given.items()]
    assert cli("rtp job-9-6 -f json", *flags).json["rtp"] == by_keyword

    [document] = respond("/api/rtp", [("game", "job-9-6"), *given.items()])
    assert json.loads(document.content)["rtp"] == by_keyword
    for path in ("/money", "/money/progressive", "/money/compare"):
        assert f'name="{name}"' in page(path)

    machines = tmp_path / "machines.csv"
    machines.write_text(f"game,{','.join(given)}\njob-9-6,{','.join(given.values())}\n")
    assert vpa.compare(file=machines)[0].rtp == by_keyword


def test_help_shows_the_keywords_with_their_types():
    assert inspect.signature(vpa.rtp).parameters["coins"].annotation == int | float | str | None
    assert "cashback: The share of every bet" in vpa.rtp.__doc__


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: vpa.rtp("job-9-6", cashbak=0.01), r"rtp\(\) takes no 'cashbak'.*'cashback'"),
        (lambda: vpa.risk("job-9-6", bankrol=100), "Did you mean 'bankroll'"),
        (lambda: vpa.ev("AAKK5", cashback=0.01), "takes no 'cashback'. It takes hand, game"),
        (lambda: vpa.rtp("shockwave job-9-6", countdown=3), "takes no 'countdown'"),
    ],
)
def test_a_keyword_that_is_not_taken_is_one_clear_error(call, words):
    with pytest.raises(vpa.VpaError, match=words) as error:
        call()
    assert isinstance(error.value, TypeError)
