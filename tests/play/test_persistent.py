from hypothesis import given
from hypothesis import strategies as st

from game.play.persistent import PersistentMap
from tests.properties import quick

# Some of these keys share a bucket, and -1 and -2 share a hash.
_CHANGES = st.dictionaries(st.sampled_from([0, 1, 64, 4093, 8186, -1, -2, 2**70]), st.sampled_from([None, 0, -1, -2]))


@quick
@given(st.lists(_CHANGES, max_size=6))
def test_every_version_stays_equal_to_its_dict(steps):
    versions = [(PersistentMap(), {})]
    for changes in steps:
        last, plain = versions[-1]
        versions.append((last.changed(changes), {k: v for k, v in (plain | changes).items() if v is not None}))
    for one, plain in versions:
        assert dict(one.items()) == plain
        assert [one.get(key) for key in (0, 4093, -1)] == [plain.get(key) for key in (0, 4093, -1)]
        assert hash(one) == hash(PersistentMap().changed(plain))
        for other, other_plain in versions:
            assert (one == other) == (plain == other_plain)
            assert sorted(one.differences(other)) == sorted({key for key, _ in plain.items() ^ other_plain.items()})
