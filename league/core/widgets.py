"""Django's own form controls, written straight out: a report has hundreds, and templates are slow."""

from collections.abc import Callable
from html import escape
from typing import Any

from django.forms.renderers import DjangoTemplates
from django.utils.safestring import SafeData, mark_safe

FOLDER = "django/forms/widgets/"


def _text(value: object) -> str:
    return str(value) if isinstance(value, SafeData) else escape(str(value))


def _attrs(widget: dict[str, Any]) -> str:
    if not widget["attrs"]:
        return ""
    return "".join(
        f" {name}" if value is True else f' {name}="{_text(value)}"'
        for name, value in widget["attrs"].items()
        if value is not False
    )


def _input(widget: dict[str, Any]) -> str:
    value = "" if widget["value"] is None else f' value="{_text(widget["value"])}"'
    return f'<input type="{widget["type"]}" name="{_text(widget["name"])}"{value}{_attrs(widget)}>'


def _option(widget: dict[str, Any]) -> str:
    if not widget["wrap_label"]:
        return _input(widget)
    target = f' for="{_text(id)}"' if (id := widget["attrs"].get("id")) else ""
    return f"<label{target}>{_input(widget)} {_text(widget['label'])}</label>"


def _options(widget: dict[str, Any]) -> str:
    own = "".join(
        f' {name}="{_text(value)}"' for name in ("id", "class") if (value := widget["attrs"].get(name))
    )
    parts = []
    for group, options, _ in widget["optgroups"]:
        inner = "".join(f"<div>{_option(each)}</div>" for each in options)
        parts.append(f"<div><label>{_text(group)}</label>{inner}</div>" if group else inner)
    return f"<div{own}>{''.join(parts)}</div>"


def _select(widget: dict[str, Any]) -> str:
    parts = []
    for group, options, _ in widget["optgroups"]:
        inner = "".join(
            f'<option value="{_text(each["value"])}"{_attrs(each)}>{_text(each["label"])}</option>'
            for each in options
        )
        parts.append(f'<optgroup label="{_text(group)}">{inner}</optgroup>' if group else inner)
    return f'<select name="{_text(widget["name"])}"{_attrs(widget)}>{"".join(parts)}</select>'


WRITERS: dict[str, Callable[[dict[str, Any]], str]] = {
    **{f"{FOLDER}{name}.html": _input for name in ("text", "number", "hidden", "checkbox")},
    **{f"{FOLDER}{name}.html": _option for name in ("radio_option", "checkbox_option")},
    **{f"{FOLDER}{name}.html": _options for name in ("radio", "checkbox_select")},
    f"{FOLDER}select.html": _select,
}


class Renderer(DjangoTemplates):
    def render(self, template_name: str, context: dict[str, Any], request: Any = None) -> str:
        if write := WRITERS.get(template_name):
            return mark_safe(write(context["widget"]))
        return super().render(template_name, context, request)
