import atexit
import os
import shutil
import tempfile

# Never the club's own data, and never its public address or its mail server.
os.environ["TOUCHLINE_DATA"] = _folder = tempfile.mkdtemp(prefix="touchline-tests-")
os.environ.pop("TOUCHLINE_URL", None)
os.environ.pop("EMAIL_URL", None)
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
# Playwright keeps an event loop running, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

from league.config.settings import *  # noqa: E402, F403
from league.config.settings import DATA_FOLDER, DATABASES, STORAGES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
WHITENOISE_USE_FINDERS = False
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads lock it as they would in use.
    DATABASES["default"]["TEST"] = {"NAME": DATA_FOLDER / "test.sqlite3"}
