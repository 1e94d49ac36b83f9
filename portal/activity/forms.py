"""The forms through which a student's page reports ratings and progress."""

from django import forms


class ReactionForm(forms.Form):
    rating = forms.IntegerField(min_value=1, max_value=5, required=False)
    finished = forms.BooleanField(required=False)
    undo = forms.ChoiceField(choices=[("rating", ""), ("finished", "")], required=False)


class ProgressForm(forms.Form):
    position = forms.FloatField(min_value=0, max_value=1)
    covered = forms.RegexField(r"\A[01]{100}\Z")
