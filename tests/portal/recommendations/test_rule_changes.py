"""A school's rules are its changes to the shipped program."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from portal.accounts.models import User
from portal.recommendations import rules
from recommender.arguments.changes import changes_between, with_changes
from recommender.ranking import shipped_text

SHIPPED = shipped_text()
OWN = ["# Ours", "", "support ours <- popularity  weight 2", "support pin <- opened  weight 1"]


@given(st.lists(st.sampled_from([*SHIPPED.splitlines(), *OWN]), min_size=1, max_size=120))
def test_any_edited_text_comes_back_as_it_was_written(lines):
    text = "\n".join(lines).strip()
    assert with_changes(SHIPPED, changes_between(SHIPPED, text)).strip() == text


@pytest.fixture
def upgrade(admin, monkeypatch):
    """Publishes an edit, and then ships another program. Returns the rules in use, by name."""

    def publish_and_upgrade(edited, shipped_next):
        rules.publish_rules(User.objects.get(), edited)
        monkeypatch.setattr(rules, "shipped_text", lambda: shipped_next)
        return rules.program_of(rules.current_text()).by_name

    return publish_and_upgrade


def test_an_upgrade_brings_new_rules_and_weights_and_keeps_the_schools(upgrade):
    edited = SHIPPED.replace("teacher_pinned  weight 20", "teacher_pinned  weight 7")
    edited = edited.replace("block dead <- dead_link\n", "") + OWN[2]
    later = SHIPPED.replace("weight 20", "weight 30") + "support fresh <- updated  weight 1\n"
    in_use = upgrade(edited, later)
    assert [in_use[name].weight for name in ("pin", "repeat", "ours", "fresh")] == [7, 30, 2, 1]
    assert "dead" not in in_use


def test_a_line_that_no_longer_fits_is_left_out_alone_and_shown_to_admins(upgrade, admin):
    edited = f"{SHIPPED}exception spare defeats dull <- teacher_pinned\n{OWN[2]}"
    in_use = upgrade(edited, SHIPPED.replace("objection dull", "objection boring"))
    assert ("spare" in in_use, "ours" in in_use) == (False, True)
    assert "there is no rule dull to defeat" in admin.get("/manage/rules/").text
