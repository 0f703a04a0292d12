from django import forms

from league.core.writing.fields import MarkdownField


class WriteUpForm(forms.Form):
    text = MarkdownField(label="Your write-up", rows=10)
