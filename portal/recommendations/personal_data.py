from django.utils.translation import gettext_lazy as _

from portal.core.personal_tables import PersonalTable
from portal.recommendations.models import Evaluation, PublishedSnapshot, RuleSet, ShownSuggestion

TABLES = [
    PersonalTable(
        ShownSuggestion,
        _("The resources shown to you because of similar learners, with a row for each of them."),
        withheld=["peer_id"],
        expires_by="shown_at",
    )
]
# The rebuild that follows an erasure deletes every earlier snapshot.
NOT_PERSONAL = [Evaluation, PublishedSnapshot, RuleSet]
