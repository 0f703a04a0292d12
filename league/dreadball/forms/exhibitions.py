from django import forms

from league.core.one_offs.forms import OneOffForm


class ExhibitionForm(OneOffForm):
    budget = forms.IntegerField(
        label="Extra budget for each side, in mc",
        min_value=0,
        max_value=1000,
        help_text="On top of a starter team.",
    )
    extra_players = forms.BooleanField(required=False, label="It can buy extra players too")
