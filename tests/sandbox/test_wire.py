import json
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from brewgrade.sandbox import wire

scalars = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
plain = st.recursive(
    scalars,
    lambda inner: st.lists(inner) | st.lists(inner).map(tuple) | st.dictionaries(scalars, inner),
    max_leaves=12,
)
nearly_replies = st.recursive(
    scalars | st.sampled_from(["f", "i", "O", "AAAAAAAAAAA=", "", -1, 0, 2**62]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.fixed_dictionaries({"tuple": inner})
        | st.fixed_dictionaries({"keys": inner, "values": inner})
        | st.fixed_dictionaries(
            {
                "kind": st.sampled_from("bifuO") | inner,
                "shape": st.lists(st.integers(-2, 2) | inner, max_size=3),
                "data": st.sampled_from(["", "AAAAAAAAAAA=", "é"]),
            }
        )
    ),
    max_leaves=8,
)


def is_plain(value):
    if isinstance(value, dict):
        return is_plain([*value, *value.values()])
    if isinstance(value, list | tuple):
        return all(map(is_plain, value))
    if isinstance(value, np.ndarray):
        return value.dtype.kind in "biuf"
    return value is None or type(value) in (bool, int, float, str)


@settings(derandomize=True, deadline=None)
@given(plain)
def test_plain_data_arrives_as_it_was_sent(value):
    assert wire.decode(wire.encode(value)) == value


@settings(derandomize=True, deadline=None, max_examples=50)
@given(
    arrays.arrays(
        st.sampled_from(["?", "i1", ">i4", "u2", "f4", "f8"]), arrays.array_shapes(min_side=0)
    )
)
def test_arrays_keep_their_shape_and_values(array):
    np.testing.assert_array_equal(wire.decode(wire.encode(array.T)), array.T)


@pytest.mark.parametrize("examples", [300, pytest.param(20_000, marks=pytest.mark.slow)])
def test_any_bytes_give_plain_data_or_a_bad_reply(examples):
    @settings(derandomize=True, deadline=None, max_examples=examples, database=None)
    @given(st.binary() | nearly_replies.map(lambda value: json.dumps(value).encode()))
    def check(data):
        with suppress(wire.BadReply):
            assert is_plain(wire.decode(data))

    check()


@pytest.mark.parametrize(
    "data",
    [
        b"[" * 101 + b"]" * 101,
        b"[" * 10**6,
        b"9" * 10**6,
        b'{"kind": "O", "shape": [1], "data": "AAAAAAAAAAA="}',
        b'{"kind": "f", "shape": [1000000000000, 0], "data": ""}',
        b'{"keys": [[]], "values": [1]}',
        b"\x80\x04cos\nsystem\n.",
    ],
    ids=lambda data: repr(data[:20]),
)
def test_hostile_replies_are_refused(data):
    with pytest.raises(wire.BadReply):
        wire.decode(data)


def test_half_a_character_is_made_safe_to_store():
    assert wire.decode(b'"a\\ud800"') == "a?"
