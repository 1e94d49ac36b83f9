"""The forms for repositories, uploads, subjects and tagging."""

from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from portal.catalogue.form_fields import (
    ParsedField,
    existing_subject,
    several,
    subject_field,
    write_several,
)
from portal.catalogue.formats import fields
from portal.catalogue.models import Repository, Subject
from portal.catalogue.subjects import SubjectTree
from portal.core.forms.merging import MergingForm
from portal.curation.federation.client import base_url


class RepositoryForm(MergingForm, forms.ModelForm):  # type: ignore[type-arg]
    name = ParsedField(fields.name, label=_("Name"), required=True)
    url = ParsedField(
        lambda text: base_url(fields.web_address(text)),
        label=_("OAI-PMH address"),
        help_text=_("Leave it blank for a repository that you fill by uploading files."),
    )

    class Meta:
        model = Repository
        fields = [
            "name",
            "url",
            "prefix",
            "set_spec",
            "harvest_days",
            "checks_links",
            "is_licensed",
        ]


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("A file of resources"),
        help_text=_("A spreadsheet, LOM, Dublin Core, schema.org, SCORM, IMS or Common Cartridge."),
    )
    dates = forms.ChoiceField(
        label=_("Dates such as 01/02/2026 are"),
        choices=[("", _("As the file shows")), ("dmy", _("Day first")), ("mdy", _("Month first"))],
        required=False,
    )
    replaces = forms.BooleanField(
        label=_("Replace"),
        help_text=_("Overwrite resources that have the same ids, even if they are other things."),
        required=False,
    )


class SubjectForm(MergingForm, forms.Form):
    name = ParsedField(fields.name, label=_("Name"), required=True)
    parent = subject_field(_("Under"), existing_subject, help_text=_("Leave it blank for the top."))
    synonyms = ParsedField(several, [], label=_("Synonyms"), help_text=_("Put ; between them."))
    keeps_apart = forms.BooleanField(
        label=_("The subjects under it do not lead to one another, as with languages."),
        required=False,
    )

    def __init__(self, subject: Subject, tree: SubjectTree, data: Any = None) -> None:
        initial = {
            "name": subject.name,
            "parent": tree.written(subject.parent_id) if subject.parent_id else "",
            "synonyms": write_several(subject.synonyms),
            "keeps_apart": subject.keeps_apart,
            **subject.labels,
        }
        super().__init__(data, initial=initial)
        self.subject = subject
        for tag, language in settings.LANGUAGES:
            self.fields[tag] = ParsedField(
                fields.name, label=_("Label: %(language)s") % {"language": language}
            )
        self.order_fields(["name", *dict(settings.LANGUAGES)])

    def edited(self) -> Subject:
        subject, given = self.subject, self.cleaned_data
        labels = subject.labels | {tag: given[tag] for tag, _language in settings.LANGUAGES}
        if given["name"] != subject.name:
            # A label that merely repeated the old name would go on showing it.
            labels = {tag: label for tag, label in labels.items() if label != subject.name}
        subject.labels = {tag: label for tag, label in labels.items() if label}
        subject.name, subject.parent_id = given["name"], given["parent"]
        subject.synonyms, subject.keeps_apart = given["synonyms"], given["keeps_apart"]
        return subject


class MergeForm(forms.Form):
    into = subject_field(_("Merge it into"), existing_subject, required=True)


class TagForm(forms.Form):
    subject = subject_field(_("Subject"), fields.subject_path, required=True)
