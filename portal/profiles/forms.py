from collections.abc import Iterable, Sequence
from typing import Any

from django import forms
from django.conf import settings
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from portal.accounts.models import LearningStyle, Profile, User
from portal.catalogue.kinds import Kind
from portal.catalogue.listing import current_listing
from portal.catalogue.vocabularies import DIFFICULTY, language_tag
from portal.core.forms.merging import MergingForm
from portal.core.templatetags.prose import length_of_time, name_of_language
from portal.courses.access import attended_courses, visible_subjects
from portal.profiles import questionnaire
from portal.profiles.saving import save_profile

WELCOME_SUBJECTS = 20
MINUTES = (5, 10, 20, 30, 60)
NO_PREFERENCE = ("", _("No preference"))


def _setting(name: str, label: Any, options: Iterable[float]) -> forms.TypedChoiceField:
    default = getattr(Profile(), name)
    return forms.TypedChoiceField(
        label=label,
        choices=options if isinstance(options, dict) else {value: value for value in options},
        coerce=lambda value: type(default)(value),
        empty_value=default,
        required=False,
        widget=forms.RadioSelect,
    )


class WelcomeForm(MergingForm, forms.ModelForm):  # type: ignore[type-arg]
    interests = forms.TypedMultipleChoiceField(
        label=_("What are you interested in?"),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    language = forms.ChoiceField(
        label=_("Which language do you prefer?"), required=False, widget=forms.RadioSelect
    )
    formats = forms.MultipleChoiceField(
        label=_("Which formats do you like?"),
        choices=[(kind.value, kind.label) for kind in Kind if kind != Kind.OTHER],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    minutes = forms.TypedChoiceField(
        label=_("How long do you have at a time?"),
        coerce=int,
        empty_value=None,
        required=False,
        widget=forms.RadioSelect,
    )

    level = forms.ChoiceField(
        label=_("Which level suits you?"),
        choices=[NO_PREFERENCE, *DIFFICULTY.labels.items()],
        required=False,
        widget=forms.RadioSelect,
    )

    class Meta:
        model = Profile
        fields = ["language", "level", "interests", "formats", "minutes"]

    def __init__(self, person: User, data: Any = None, wanted: Sequence[int] = ()) -> None:
        """Builds the person's choices. `wanted` are subjects to offer besides the usual ones."""
        chosen = list(person.interests.filter(is_muted=False).values_list("subject", flat=True))
        super().__init__(data, instance=person.preferences, initial={"interests": chosen})
        languages = _languages(person)
        choices: dict[str, Any] = {
            "interests": self.subjects_on_offer(person, [*chosen, *wanted]),
            "language": [NO_PREFERENCE, *languages],
            "reads": languages,
            "minutes": [("", _("No limit")), *((m, length_of_time(m * 60)) for m in MINUTES)],
        }
        for name in self.fields.keys() & choices.keys():
            self.fields[name].choices = choices[name]  # type: ignore[attr-defined]

    def subjects_on_offer(self, person: User, chosen: list[int]) -> list[Any]:
        """Lists a few subjects: those of the student's courses, and then the widest."""
        tree = visible_subjects(person)
        covered = attended_courses(person).values_list("subjects", flat=True)
        roots = tree.children(None)
        offered = [
            *(tree.by_id[pk] for pk in chosen if pk in tree.by_id),
            *(
                s
                for pk in covered
                if pk in tree.by_id
                for s in tree.children(pk) or [tree.by_id[pk]]
            ),
            *roots,
            *(child for root in roots for child in tree.children(root.pk)),
        ]
        distinct = list(dict.fromkeys(offered))[: max(WELCOME_SUBJECTS, len(chosen))]
        return [(subject.pk, str(subject)) for subject in distinct]

    def save(self, commit: bool = True) -> Profile:
        profile = super().save(commit=False)
        if profile.reads and profile.language:
            profile.reads = sorted({*profile.reads, profile.language})
        return save_profile(profile, self.cleaned_data["interests"])


class ProfileForm(WelcomeForm):
    reads = forms.MultipleChoiceField(
        label=_("Which languages can you read?"),
        help_text=_("Tick any, and Ergo recommends nothing in the others."),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    style = forms.ChoiceField(
        label=_("How do you like to learn?"),
        help_text=_("This is a preference. It never hides anything."),
        choices=[NO_PREFERENCE, *LearningStyle.choices],
        required=False,
        widget=forms.RadioSelect,
    )
    shelves = _setting("shelves", _("How many subject shelves on your home page?"), range(7))
    shelf_length = _setting("shelf_length", _("How many resources on each shelf?"), (3, 6, 9))
    similarity_share = _setting(
        "similarity_share",
        _("Which learners should your suggestions come from?"),
        {
            0.9: _("Those most like me"),
            0.5: _("A balance of both"),
            0.1: _("Those whose choices suited me before"),
        },
    )

    class Meta(WelcomeForm.Meta):
        fields = [
            *("interests", "language", "reads", "style", "formats", "minutes", "level"),
            *("shelves", "shelf_length", "similarity_share"),
        ]

    def subjects_on_offer(self, person: User, chosen: list[int]) -> list[Any]:
        """Lists the top two levels of subjects, and any deeper one that the person has chosen."""
        tree = visible_subjects(person)
        offered: list[Any] = []
        for root in tree.children(None):
            deeper = (tree.by_id[pk] for pk in tree.below([root.pk])[1:] if pk in chosen)
            below = [(s.pk, str(s)) for s in dict.fromkeys((*tree.children(root.pk), *deeper))]
            whole = (root.pk, _("All of it"))
            offered.append((str(root), [whole, *below]) if below else (root.pk, str(root)))
        return offered


class QuestionnaireForm(forms.Form):
    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        for number, (_style, statement) in enumerate(questionnaire.STATEMENTS, start=1):
            self.fields[f"answer-{number}"] = forms.TypedChoiceField(
                label=statement,
                choices=list(questionnaire.ANSWERS.items()),
                coerce=int,
                widget=forms.RadioSelect,
            )


class StyleForm(MergingForm, forms.Form):
    style = ProfileForm.base_fields["style"]


def _languages(person: User) -> list[tuple[str, str]]:
    """Lists the languages of the interface and the catalogue, and any chosen before."""
    tags = {tag.partition("-")[0] for tag in map(language_tag, current_listing().languages) if tag}
    tags |= {*dict(settings.LANGUAGES), person.preferences.language, *person.preferences.reads}
    named = [(tag, capfirst(name_of_language(tag))) for tag in tags if tag]
    return sorted(named, key=lambda choice: choice[1])
