from django.urls import URLResolver


def routes(patterns, arguments=(), space=""):
    for each in patterns:
        names = (*arguments, *each.pattern.converters)
        if not isinstance(each, URLResolver):
            yield space + each.name, (getattr(each.callback, "who", None), names)
        # The API's are in tests/api/test_permissions.py.
        elif each.namespace not in ("admin", "api"):
            yield from routes(each.url_patterns, names, f"{each.namespace}:" if each.namespace else space)
