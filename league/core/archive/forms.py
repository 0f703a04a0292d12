from django import forms

from league.core.archive.file import UPLOAD_LIMIT
from league.core.sizes import MB


class LoadForm(forms.Form):
    file = forms.FileField(
        label="Archive",
        help_text=f"A .json file of up to {UPLOAD_LIMIT // MB} MB. It can be zipped or gzipped.",
        error_messages={"required": "Choose the archive to load.", "empty": "That file is empty."},
    )
