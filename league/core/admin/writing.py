"""The admin's forms. None saves over what its sender has not seen, and a competition's call its actions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.utils import unquote
from django.contrib.admin.widgets import RelatedFieldWidgetWrapper
from django.db import models, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from league.core.admin.reading import LinkingAdmin
from league.core.journal.write import Caller
from league.core.models import Competition, Site
from league.core.web.access import caller_of
from league.core.web.responses import announce
from league.core.web.stale import filled_from
from league.core.web.stale_parts import Part, parts_of
from rules import words
from rules.refusal import Refusal

M = TypeVar("M", bound=models.Model)


class FreshAdmin(admin.ModelAdmin[M]):
    """A stale form saves nothing, and a refusal is shown on the form."""

    change_form_template = "admin/fresh_form.html"

    def lock(self, request: HttpRequest, row: M | None) -> None:
        Site.lock()
        if row:
            type(row)._default_manager.select_for_update().filter(pk=row.pk).first()

    def prepare(self, request: HttpRequest, form: "forms.ModelForm[M]") -> None:
        """Gives the form its fields, before they are compared with what it was filled from."""
        return

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        field = super().formfield_for_dbfield(db_field, request, **kwargs)
        # Its pop-up windows edit other rows, and it hides the widget that says how a value reads.
        if field and isinstance(field.widget, RelatedFieldWidgetWrapper):
            field.widget = field.widget.widget
        return field

    def get_form(
        self, request: HttpRequest, obj: M | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        plain: Any = super().get_form(request, obj, change=change, **kwargs)
        options = self

        class Form(plain):  # type: ignore[misc]
            def __init__(self, *args: Any, **kwargs: Any) -> None:
                super().__init__(*args, **kwargs)
                options.prepare(request, self)
                # The one that is disabled is an account's password hash.
                parts = [part for part in parts_of(self) if not part.boxes[0].field.disabled]
                self.filled = filled_from(request, None, *parts) if change else None

            def clean(self) -> Any:
                if self.filled and not self.filled.is_fresh:
                    raise forms.ValidationError("This has changed since you opened it.")
                if refusal := getattr(request, "refusal", ""):
                    raise forms.ValidationError(refusal)
                return super().clean()

        return Form

    def changeform_view(
        self,
        request: HttpRequest,
        object_id: str | None = None,
        form_url: str = "",
        extra_context: dict[str, Any] | None = None,
    ) -> HttpResponse:
        if request.method == "POST":
            try:
                with transaction.atomic():
                    self.lock(request, self.row_at(request, object_id))
                    return super().changeform_view(request, object_id, form_url, extra_context)
            except Refusal as refusal:
                # Django lets only a form refuse, so it is sent again, and this time does.
                request.refusal = str(refusal)  # type: ignore[attr-defined]
        return super().changeform_view(request, object_id, form_url, extra_context)

    def row_at(self, request: HttpRequest, object_id: str | None) -> M | None:
        return self.get_object(request, unquote(object_id)) if object_id else None

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        filled = context["filled"] = context["adminform"].form.filled
        if context["errors"] and (stored := self.row_at(request, context["object_id"])):
            # Django has put what was typed into the row that it names the page after.
            context |= {"original": stored, "subtitle": str(stored)}
        if is_stale := filled and not filled.is_fresh:
            context["errors"] = []
        response = super().render_change_form(request, context, *args, **kwargs)
        if is_stale:
            response.status_code = 409
        return response


class ActingAdmin(FreshAdmin[M], LinkingAdmin[M]):
    """Saves nothing itself: `change` and `add` call what the organiser's page calls."""

    readonly_fields = ["competition", "where_to_change_it"]
    # The games whose competitions it can add a row to.
    added_to: tuple[str, ...] = ()

    def organisers_fields(self, row: M) -> Mapping[str, forms.Field]:
        """Those of the organiser's own form, which take the place of the admin's."""
        return {}

    def change(self, caller: Caller, row: M, form: "forms.ModelForm[M]") -> None:
        raise NotImplementedError

    def add(self, caller: Caller, values: dict[str, Any]) -> None:
        raise NotImplementedError

    def has_add_permission(self, request: HttpRequest) -> bool:
        return bool(self.added_to)

    def get_readonly_fields(self, request: HttpRequest, obj: M | None = None) -> list[str]:
        return list(self.readonly_fields) if obj else []

    def open_to_adding(self) -> models.QuerySet[Competition]:
        return Competition.objects.filter(game__in=self.added_to, is_listed=True)

    def competition_in(self, request: HttpRequest, row: M | None) -> Competition | None:
        """A new row's is chosen first, since the rest of its form depends on that."""
        if row:
            return self.competition_of(row)
        chosen = request.POST.get("competition") or request.GET.get("competition", "")
        return self.open_to_adding().filter(pk=chosen).first() if chosen.isdecimal() else None

    def lock(self, request: HttpRequest, row: M | None) -> None:
        if competition := self.competition_in(request, row):
            Competition.objects.select_for_update().get(pk=competition.pk)

    def prepare(self, request: HttpRequest, form: "forms.ModelForm[M]") -> None:
        if not form.instance.pk and (competition := self.competition_in(request, None)):
            form.instance.competition = competition  # type: ignore[attr-defined]
            only = Competition.objects.filter(pk=competition.pk)
            form.fields["competition"] = forms.ModelChoiceField(only, empty_label=None)
            form.initial["competition"] = competition.pk
        form.fields.update(self.organisers_fields(form.instance))

    def changeform_view(
        self,
        request: HttpRequest,
        object_id: str | None = None,
        form_url: str = "",
        extra_context: dict[str, Any] | None = None,
    ) -> HttpResponse:
        competition = self.competition_in(request, self.row_at(request, object_id))
        if competition and (first_time := caller_of(request, competition).already_done()):
            announce(request, first_time)
            return to_the_list(self)
        if not (competition or object_id) and self.added_to:
            asking = {"title": f"Add {self.opts.verbose_name}", "competitions": self.open_to_adding()}
            return admin_page(self, request, "admin/which_competition.html", **asking)
        return super().changeform_view(request, object_id, form_url, extra_context)

    def save_model(self, request: HttpRequest, obj: M, form: Any, change: bool) -> None:
        caller = caller_of(request, self.competition_of(obj))
        if change:
            self.change(caller, obj, form)
        else:
            self.add(caller, form.cleaned_data)
            obj.pk = self.get_queryset(request).filter(competition=caller.competition).latest("pk").pk
        obj.refresh_from_db()

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        return


def again(caller: Caller) -> Caller:
    """For a form's second action, which would otherwise be taken for a repeat of its first."""
    return replace(caller, request_key="")


class RemovingAdmin(admin.ModelAdmin[M]):
    """Deleting one row or several says what will happen, and is all or nothing."""

    actions = ["delete_selected"]
    # What the button says, and what happens to each.
    removal: str
    removal_means: str

    def remove(self, request: HttpRequest, row: M) -> None:
        raise NotImplementedError

    def why_not_remove(self, request: HttpRequest, rows: Sequence[M]) -> str:
        raise NotImplementedError

    def at_stake(self, rows: Sequence[M]) -> dict[int, str]:
        """A sentence on what each leaves behind, by its id."""
        raise NotImplementedError

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return True

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        row = self.get_object(request, unquote(object_id))
        return self._ask_then_remove(request, [row]) if row else to_the_list(self)

    @admin.action(description="Delete the selected %(verbose_name_plural)s")
    def delete_selected(self, request: HttpRequest, rows: models.QuerySet[M]) -> HttpResponse:
        return self._ask_then_remove(request, list(rows))

    def _ask_then_remove(self, request: HttpRequest, rows: list[M]) -> HttpResponse:
        told, refused = self.at_stake(rows), self.why_not_remove(request, rows)
        filled = filled_from(request, None, *(Part(f"Number {pk}", reads) for pk, reads in told.items()))
        is_confirmed = bool(request.POST.get("post")) and filled.is_fresh
        if is_confirmed and not refused:
            try:
                with transaction.atomic():
                    for row in rows:
                        self.remove(request, row)
            except Refusal as refusal:
                refused = str(refusal)
        if refused or not is_confirmed:
            shown = {"title": self.removal, "means": self.removal_means, "told": told, "refused": refused}
            return admin_page(self, request, "admin/removal.html", filled=filled, **shown)
        messages.success(request, f"Deleted {words.count(len(rows), str(self.opts.verbose_name))}.")
        return to_the_list(self)


def to_the_list(options: admin.ModelAdmin[Any]) -> HttpResponse:
    return redirect(f"admin:{options.opts.app_label}_{options.opts.model_name}_changelist")


def admin_page(
    options: admin.ModelAdmin[Any], request: HttpRequest, template: str, **context: Any
) -> HttpResponse:
    return TemplateResponse(
        request, template, options.admin_site.each_context(request) | {"opts": options.opts} | context
    )
