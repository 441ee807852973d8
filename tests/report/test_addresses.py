from hypothesis import given
from hypothesis import strategies as st

from numerals.report.addresses import slugs

IDS = st.lists(st.text("aAá _!语", min_size=1, max_size=3) | st.just("con"), unique=True)


@given(IDS)
def test_addresses_are_distinct_and_the_same_in_any_order(ids):
    found = slugs(ids)
    assert found == slugs(ids[::-1])
    assert len({slug.lower() for slug in found.values()} - {"con"}) == len(ids)


def test_an_address_does_not_move_when_a_language_is_added():
    before = slugs(["汉语", "Māori", "Scottish_Gaelic"])
    assert before.items() <= slugs(["藏语", *before]).items()
    assert (before["Māori"], before["Scottish_Gaelic"]) == ("Maori", "Scottish_Gaelic")
