import os
from datetime import timedelta
from typing import Any

import django_stubs_ext
from django.core.exceptions import ImproperlyConfigured

from league.config import https, services
from league.core.system import folders

# Lets annotations such as ModelAdmin[Team] be evaluated.
django_stubs_ext.monkeypatch()

DATA_FOLDER, SECRET_KEY = folders.open_data_folder()
SECRET_KEY = https.shared_key(os.environ) or SECRET_KEY
DEBUG = False

PUBLIC_URL, ALLOWED_HOSTS = https.public_address(os.environ)
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
TRUSTED_PROXY = https.trusted_proxy(os.environ, PUBLIC_URL)
globals().update(https.https_settings(PUBLIC_URL))
# Long enough that a coach who plays once a month stays signed in for the season.
SESSION_COOKIE_AGE = 180 * 24 * 60 * 60
CSRF_FAILURE_VIEW = "league.core.views.errors.stale_form"

_mail = services.mail_settings(os.environ)
SENDS_MAIL = bool(_mail)
globals().update(_mail)

INSTALLED_APPS = [
    "league.config",
    "league.dreadball",
    "league.grind",
    "campaigns",
    "league.events",
    "league.season",
    "league.sheets",
    "league.core",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    # So that the API's reference loads its scripts from this site.
    "ninja",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "league.core.web.compressing.CompressPages",
    # Its answer is empty, and needs none of what follows.
    "league.core.web.polls.nothing_new",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "league.core.web.middleware.Limits",
    "league.core.web.middleware.wrong_method_page",
    "league.core.kept.holding.keep_what_is_held",
    "axes.middleware.AxesMiddleware",
]

# 5 MB of file or pasted cells, and the form around them.
DATA_UPLOAD_MAX_MEMORY_SIZE = (5 * 1024 + 64) * 1024
# A battle report has seven boxes for each unit, and an army can have 1,000 units.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 15_000
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
ROOT_URLCONF = "league.config.urls"
WSGI_APPLICATION = "league.config.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [folders.TEMPLATES],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["league.core.templatetags.pages"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

# It holds what waits for each member of each competition, under keys that no change leaves standing.
CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 3000}}
}

DATABASES: dict[str, dict[str, Any]]
if _postgresql := services.postgresql(os.environ):
    DATABASES = {"default": _postgresql}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_FOLDER / folders.DATABASE,
            "OPTIONS": {
                # A deferred transaction that reads and then writes fails at once when another writer is in.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                # Without secure_delete, an erased name can stay in the file's free pages, and so in backups.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
            },
        }
    }
DATABASES["default"]["CONN_MAX_AGE"] = 600
if not (_kept := os.environ.get("TOUCHLINE_BACKUPS") or "14").isdecimal():
    raise ImproperlyConfigured(f"TOUCHLINE_BACKUPS must be how many to keep, or 0 for none, not {_kept}.")
BACKUPS_KEPT = int(_kept)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "core.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL, LOGIN_REDIRECT_URL, LOGOUT_REDIRECT_URL = "sign-in", "home", "home"

# A whole club sits behind one router, so an address alone is never locked.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "league.core.accounts.signing_in.lockout_name"
AXES_CLIENT_IP_CALLABLE = "league.core.web.throttle.address_of"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_TEMPLATE = "core/locked_out.html"
AXES_ENABLE_RETRY_AFTER_HEADER = True
# It would keep the address of every sign-in for ever.
AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

STATIC_URL = "/static/"
STATIC_ROOT = DATA_FOLDER / "static"
STATIC_ROOT.mkdir(exist_ok=True, mode=0o700)
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"},
}

LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"
USE_I18N = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"secrets": {"()": "league.config.logs.WithoutSecrets"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "filters": ["secrets"]}},
    # With DEBUG off, Django would only mail its errors, and there is no mail server.
    "root": {"handlers": ["console"], "level": "ERROR"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}, "psycopg": {"level": "ERROR"}},
}
