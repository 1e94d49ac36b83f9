import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from recommender.history import Log

events = st.tuples(
    st.integers(1, 3),
    st.integers(1, 4),
    st.integers(0, 5),
    st.sampled_from([None, 0.0, 0.5, 1.0]),
    st.sampled_from([None, 1, 5]),
)


@given(st.lists(events, max_size=20))
def test_history_keeps_the_furthest_progress_and_the_latest_rating_latest_first(rows):
    table = np.array([(number, *row, None) for number, row in enumerate(rows)], float)
    history = Log.from_table(table[::-1]).history(np.arange(4))
    expected = {student: {} for student in range(4)}
    for student, obj, _time, progress, rating in sorted(rows, key=lambda row: row[2]):
        old_progress, old_rating = expected[student].pop(obj, (-1, -1))
        furthest = max(old_progress, -1 if progress is None else progress)
        expected[student][obj] = furthest, rating or old_rating
    found = zip(
        history.objects.rows,
        history.objects.items,
        np.nan_to_num(history.progress, nan=-1),
        np.nan_to_num(history.rating, nan=-1),
        strict=True,
    )
    assert list(found) == [
        (student, obj, *values)
        for student, objects in expected.items()
        for obj, values in reversed(objects.items())
    ]
