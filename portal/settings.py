"""Django's settings, which are safe by default. `docs/deployment.md` lists the variables."""

import os
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.utils.translation import gettext_lazy as _

from portal import environment

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the templates and static files inside the package, and a checkout beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

ERGO_HOME = environment.home()
ERGO_URL = environment.url("ERGO_URL", "https", "http")
REDIS_URL = environment.url("REDIS_URL", "redis", "rediss")
ERGO_PRIVATE_NETWORKS = environment.private_networks()
ERGO_API_RATE = environment.rate("ERGO_API_RATE", "1200/min")
ERGO_MAX_UPLOAD_BYTES = 1_000_000_000
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000
ERGO_SWEEP_INTERVAL = timedelta(seconds=5)
ERGO_REFRESH_INTERVAL = timedelta(minutes=10)
SECRET_KEY = os.environ.get("ERGO_SECRET_KEY") or environment.secret_key(ERGO_HOME)
DATABASES = {"default": {"CONN_MAX_AGE": 600, **environment.database(ERGO_HOME)}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "agents",
    "portal.pages",
    "portal.manage",
    "portal.monitoring",
    "portal.backups",
    "portal.privacy",
    "portal.lti",
    "portal.teaching",
    "portal.paths",
    "portal.search",
    "portal.recommendations",
    "portal.curation",
    "portal.progress",
    "portal.profiles",
    "portal.assessment",
    "portal.activity",
    "portal.courses",
    "portal.catalogue",
    "portal.accounts",
    "portal.core",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
]
MIDDLEWARE = [
    "portal.core.middleware.PublicHost",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "portal.accounts.request_bodies.whole_bodies",
    "django.middleware.http.ConditionalGetMiddleware",
    "portal.core.forms.repeats.act_once",
    "portal.core.middleware.SecurityPolicy",
    "portal.lti.framing.framed_sessions",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "portal.core.middleware.SlashesForReading",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "portal.core.forms.expired.SignInRequired",
    "portal.accounts.middleware.personal_pages",
    "portal.accounts.middleware.known_browsers",
    "portal.core.middleware.LimitsAsPages",
    "portal.core.middleware.BoundedIds",
    "portal.core.request_cache.request_cache",
    "django.contrib.messages.middleware.MessageMiddleware",
    "portal.core.forms.unsaved.restore_unsaved",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "portal.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "portal.core.context.site",
                "portal.activity.context.bookmarks",
            ],
        },
    }
]

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "login"
LOGIN_REDIRECT_URL = "home"
CSRF_FAILURE_VIEW = "portal.core.forms.expired.expired_token"

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS += os.environ.get("ERGO_ALLOWED_HOSTS", "").replace(",", " ").split()
if ERGO_URL:
    _public = urlsplit(ERGO_URL)
    ALLOWED_HOSTS.append(_public.hostname or "")
    CSRF_TRUSTED_ORIGINS = [f"{_public.scheme}://{_public.netloc}"]
if ERGO_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT, SECURE_REDIRECT_EXEMPT = True, ["^healthz$"]
    SECURE_HSTS_SECONDS = 180 * 24 * 3600
    # Subdomains and browsers' preload lists are for the school to decide, not for one portal.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", _("English")), ("es", _("Spanish"))]
LOCALE_PATHS = [PACKAGE / "locale"]
TIME_ZONE = environment.time_zone()

STATIC_URL = "static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
STORAGES = {
    "default": {
        "BACKEND": "django.core.files.storage.FileSystemStorage",
        "OPTIONS": {"location": ERGO_HOME / "files", "directory_permissions_mode": 0o700},
    },
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["portal.api.authentication.BearerAuthentication"],
    "DEFAULT_THROTTLE_CLASSES": ["portal.api.authentication.AccountThrottle"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["portal.api.json.QuickJSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "portal.api.schema.Schema",
    "URL_FORMAT_OVERRIDE": None,
    "EXCEPTION_HANDLER": "drf_standardized_errors.handler.exception_handler",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Ergo",
    "DESCRIPTION": "Learning objects, recommended with reasons.",
    "VERSION": "1",
    "POSTPROCESSING_HOOKS": ["portal.api.examples.add_examples"],
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "portal.logs.PrivacyFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "ERROR"},
        "bs4": {"level": "ERROR"},
        "rdflib": {"level": "ERROR"},
    },
}
