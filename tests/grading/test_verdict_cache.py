import pickle
import random

from brewgrade.grading.test_files import Case
from brewgrade.grading.verdict_cache import VerdictCache
from brewgrade.sandbox import wire
from brewgrade.sandbox.watchdog import Stopped


def passes(cache, answer):
    """Stands in for a child that holds this answer."""

    def exchange(request):
        _, (_, _, _, runner, args) = pickle.loads(request)
        return wire.encode([True, runner(answer, *args)])

    return cache.run(exchange).passed


def cache_of(test):
    return VerdictCache(Case("a case", False, 1, lambda names: test(names["f"])))


def test_every_call_is_made_once_but_known_replies_are_not_judged_again():
    judged, calls = [], []

    def test(f):
        judged.append(1)
        assert f(f(1)) == 4

    def recording(table):
        return lambda x: calls.append(x) or table[x]

    cache = cache_of(test)
    right, late_slip, other_way = {1: 2, 2: 4}, {1: 2, 2: 5}, {1: 3, 3: 4}
    tables = [right, late_slip, other_way] * 2
    assert [passes(cache, recording(table)) for table in tables] == [True, False, True] * 2
    assert calls == [1, 2, 1, 2, 1, 3] * 2
    assert len(judged) == 3


def test_a_test_that_draws_new_inputs_each_time_still_gives_right_verdicts():
    inputs, answers = random.Random(0), random.Random(1)

    def test(f):
        for x in (inputs.randrange(1, 4), inputs.randrange(1, 4)):
            assert f(x) == x

    cache = cache_of(test)
    for offset in answers.choices(range(-2, 3), k=200):
        assert passes(cache, lambda x, offset=offset: x + offset) == (offset == 0)


def test_a_call_that_was_stopped_is_not_remembered():
    def test(f):
        try:
            result = f(1)
        except Stopped:
            raise AssertionError from None
        assert result == 1

    def hangs(x):
        raise Stopped

    cache = cache_of(test)
    assert not passes(cache, hangs)
    assert passes(cache, lambda x: x)
