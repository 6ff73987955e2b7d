import pytest

import isoline
from problems import PLANE, SEARCH, bowl


def test_answers_in_any_order_give_the_digest_of_optimize():
    search = isoline.ask_tell(PLANE, **SEARCH)
    while candidates := search.ask():
        for candidate in reversed(candidates):
            search.tell(candidate, bowl(candidate))
    assert search.result.digest == isoline.optimize(bowl, PLANE, **SEARCH).digest


def test_a_search_that_is_left_early_resumes():
    with isoline.ask_tell(PLANE, **SEARCH) as search:
        for _, candidate in zip(range(30), search):
            search.tell(candidate, bowl(candidate))
    assert isoline.Lab().summary(search.id).status == "interrupted"
    resumed = isoline.ask_tell(resume=search.id)
    for candidate in resumed:
        resumed.tell(candidate, bowl(candidate))
    assert resumed.result.digest == isoline.optimize(bowl, PLANE, **SEARCH).digest


def test_misuse_is_refused_and_does_no_harm():
    with pytest.raises(isoline.InputError, match="algorithm"):
        isoline.ask_tell(PLANE, algorithm="none")
    with isoline.ask_tell(PLANE, **SEARCH) as search:
        with pytest.raises(isoline.InputError, match="not finished"):
            _ = search.result
        first, *others = search.ask()
        search.tell(first, 1)
        with pytest.raises(isoline.InputError, match="not an open candidate"):
            search.tell(first, 1)
        with pytest.raises(isoline.InputError, match="before you ask"):
            search.ask()
        for candidate in others:
            search.tell(candidate, 2)
        assert search.ask()


def test_an_exception_is_told_as_a_failure():
    search = isoline.ask_tell(PLANE, **SEARCH)
    with pytest.raises(isoline.RunError, match="KeyError: 'z'"):
        for candidate in search:
            search.tell(candidate, KeyError("z"))


def test_with_async_it_asks_while_others_are_open():
    search = isoline.ask_tell(PLANE, async_=True, noisy=False, **SEARCH)
    held, *others = search.ask(3)
    assert len(others) == 2
    while others:
        search.tell(others[0], bowl(others[0]))
        others = [*others[1:], *search.ask()]
    search.tell(held, bowl(held))
    assert search.ask() == []
    assert search.result.evaluations()[-1]["variables"] == held
