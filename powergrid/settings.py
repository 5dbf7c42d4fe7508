"""What a host may set comes from the environment; docs/hosting.md lists it."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
from platformdirs import user_data_path

from powergrid.config import environment, logs, servers, translations, zones

django_stubs_ext.monkeypatch()

environment.check_spelling()
zones.use_newest()
# The expert's matrices are small, so more threads would only spin. numpy reads this as it is imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
ROOT = Path(__file__).resolve().parent.parent
_packed = ROOT / "powergrid" / "assets"  # where a wheel has the checkout's templates/ and static/
ASSETS = _packed if _packed.is_dir() else ROOT
DATA = environment.data_folder(
    ROOT / "data" if ASSETS == ROOT else user_data_path("powergrid", appauthor=False)
)
SECRET_KEY = environment.secret_key(DATA)
DEBUG = False

INSTALLED_APPS = [
    "powergrid",
    "accounts",
    "games",
    "games.history",
    "games.leagues",
    "games.notifications",
    "games.talk",
    "games.leagues.admin_config.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "django_htmx",
    "template_partials",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "games.api.door.errors_as_json",
    "powergrid.web.middleware.refuse_nul",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "powergrid.web.middleware.wait_for_restore",
    "django.middleware.common.CommonMiddleware",
    "games.api.door.answer",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "accounts.middleware.use_time_zone",
    "accounts.middleware.use_language",
    "powergrid.web.middleware.suit_htmx",
    "powergrid.web.way_back.WayBack",
    "powergrid.web.limits.RateLimits",
    "accounts.access.KeepGuestsIn",
    "powergrid.web.once.FormsActOnce",
    "games.views.access.TellLatecomers",
]
ROOT_URLCONF = "powergrid.urls"
WSGI_APPLICATION = "powergrid.wsgi.application"
ASGI_APPLICATION = "powergrid.asgi.application"
WEBSOCKET_APPLICATION = "games.live.sockets.application"
API_PATH = "/api/v1/"
API_WAITING = "games.api.waiting.Waiting"
HEALTH_CHECKS = {
    "database": "powergrid.health.database",
    "broker": "powergrid.health.broker",
    "sweep": "games.health.sweep",
    "thinking": "games.health.thinking",
    "mail": "games.health.mail",
}

# Name and address

SITE_NAME = environment.line("POWERGRID_NAME", "Powergrid", longest=40)
SITE_CONTACT = environment.address("POWERGRID_CONTACT")
SITE_URL_GIVEN = environment.site_url()
SITE_URL = SITE_URL_GIVEN or "http://127.0.0.1:8000"
_site = urlsplit(SITE_URL)
_host = _site.netloc.removesuffix(f":{_site.port}")
ALLOWED_HOSTS = [_host, "localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = _site.scheme == "https"
PROXIES = environment.proxies()
_hsts_seconds = environment.number("POWERGRID_HSTS_SECONDS", 30 * 24 * 60 * 60, digits=8)
if SESSION_COOKIE_SECURE:
    MIDDLEWARE.insert(0, "powergrid.web.middleware.assume_https")
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = _site.netloc
    SECURE_HSTS_SECONDS = _hsts_seconds
    # Browsers' preload lists ask for a year, so the default commits nobody for good.
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # browsers complain about it over plain HTTP

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}
DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024

# Storage

DATABASES = {"default": servers.database(DATA)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# Rate limits live in the cache. In the database, every process shares them and a restart keeps them.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    },
    "local": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 20_000}},
    # For `{% cache %}`. A piece's key names all that it shows, so it never goes stale. Most have 1 or 2 kB.
    "template_fragments": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "fragments",
        "OPTIONS": {"MAX_ENTRIES": 8_000},
    },
}

# Tasks and live updates

REDIS_URL = servers.redis_url()
CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
QUEUES = {"main": "celery", "thinking": "thinking"}  # Celery's name for each
CELERY_TASK_QUEUES = {queue: {"exchange": queue, "routing_key": queue} for queue in QUEUES.values()}
CELERY_TASK_ROUTES = {
    task: {"queue": QUEUES["thinking"]}
    for task in ("games.tasks.move_slow_bot", "games.tasks.review", "games.tasks.answer_roll_call")
}
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False  # the sweep picks up whatever could not be sent
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 0  # with a limit, a pool of threads starts its tasks late
CELERY_BROKER_CONNECTION_MAX_RETRIES = None  # a worker waits for Redis for as long as it takes
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True  # none is affected; unset, it warns
CELERY_BEAT_SCHEDULE = {
    "sessions": {"task": "powergrid.tasks.clear_sessions", "schedule": 3600, "options": {"expires": 3600}},
    "clean-up": {"task": "games.tasks.clean", "schedule": 3600, "options": {"expires": 3600}},
    "games": {"task": "games.tasks.sweep", "schedule": 5, "options": {"expires": 30}},
    "roll call": {"task": "games.tasks.call_roll", "schedule": 30, "options": {"expires": 30}},
    "leagues": {"task": "games.leagues.tasks.sweep", "schedule": 5, "options": {"expires": 30}},
    "hooks": {"task": "games.tasks.send_hooks", "schedule": 5, "options": {"expires": 30}},
    "old hooks": {"task": "games.tasks.forget_hooks", "schedule": 3600, "options": {"expires": 3600}},
    "mail": {"task": "games.notifications.tasks.send_mail", "schedule": 5, "options": {"expires": 30}},
}
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
CHANNEL_LAYERS: dict[str, Any]
if REDIS_URL:
    # Short timeouts, or a frozen Redis holds up a request for a minute.
    CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_timeout": 1, "socket_connect_timeout": 1, "max_retries": 0}
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {
                "hosts": [{"address": REDIS_URL, "socket_timeout": 1, "socket_connect_timeout": 1}],
                "prefix": servers.channel_prefix(REDIS_URL),
            },
        }
    }
else:
    # With the default, tasks on the in-memory broker start half a second late.
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.05}
    CHANNEL_LAYERS = {"default": {"BACKEND": "powergrid.processes.channel_layer.EmbeddedChannelLayer"}}

# Mail

_smtp = servers.smtp()
globals().update(_smtp)
EMAIL_BACKEND = "games.notifications.backend.OutboxBackend"
EMAIL_DELIVERY_BACKEND = "games.sending.smtp.SmtpBackend" if _smtp else "games.sending.files.FileBackend"
EMAIL_FILE_PATH = DATA / "mail"
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = environment.sender(SITE_NAME, f"powergrid@{_host}")
TURN_MAIL_DELAY = environment.number("POWERGRID_TURN_MAIL_DELAY", 180)  # seconds
# Patterns for the origins of the browser makers' push services.
PUSH_SERVICES = [
    r"https://fcm\.googleapis\.com",
    r"https://jmt17\.google\.com",  # Chromium
    r"https://[a-z0-9.-]+\.push\.services\.mozilla\.com",
    r"https://[a-z0-9.-]+\.notify\.windows\.com",
    r"https://[a-z0-9.-]+\.push\.apple\.com",
]
WEBHOOK_HOSTS = environment.hosts("POWERGRID_WEBHOOK_HOSTS")  # besides Discord's and Slack's

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "accounts.validators.MaximumLengthValidator"},
    {"NAME": "accounts.tokens.RevokeWithPassword"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 180 * 24 * 60 * 60  # a game takes weeks
ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = f"{SITE_NAME}: "
ACCOUNT_EMAIL_VERIFICATION = "mandatory" if _smtp else "none"
ACCOUNT_FORMS = {
    "login": "accounts.forms.LoginForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
    "signup": "accounts.forms.SignupForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_LOGIN_ON_EMAIL_CONFIRMATION = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
ACCOUNT_USERNAME_VALIDATORS = "accounts.validators.name_validators"
SIGN_UP = environment.choice("POWERGRID_SIGN_UP", "ANYONE", "INVITED")
GUEST_DAYS = environment.number("POWERGRID_GUEST_DAYS", 30, least=1, digits=3)  # without a visit
# All that a guest may post to, or open though a visitor may not. None of it reaches beyond their tables.
GUEST_ROUTES = {
    *("pause", "sound"),
    *("account_signup", "account_login", "account_logout", "account_confirm_email"),
    *("account_email_verification_sent", "account_reset_password", "account_reset_password_from_key"),
    *("guest_confirmation", "unsubscribe", "league_place", "rematch"),
    *("preferences", "language", "your_data", "export", "practice", "guided", "invitation"),
    "say",
    *("join", "leave", "move", "take_back", "guide", "orders", "plan", "chat", "notes", "seats", "play_on"),
    "review",
}

# Rate limits, for one user

POSTS_A_MINUTE = 600  # moves, each pricing of a draft, and every other form
API_REQUESTS_A_MINUTE = {"user": 1200, "address": 120}  # the second without a good token
# Costly GETs, in so many seconds. Visitors count by their address, which a whole club may share.
READING_LIMITS = {
    "page": (300, 60),
    "step": (1200, 60),  # through a replay; a key that is held down makes up to 20 a second
    "record": (300, 60),  # a script may fetch a whole season's
    "export": (5, 3600),
}
HOURLY_LIMITS = {
    "new_game": 100,
    "invitation": 100,
    "upload": 30,
    "guest_confirmation": 5,
    "review": 30,
    "hint": 600,
    "league_sign_up": 30,
    "league_invitation": 30,
    "announcement": 30,
    "hook_test": 20,
}
ACCOUNT_RATE_LIMITS = {action: f"{limit}/h/user" for action, limit in HOURLY_LIMITS.items()}
# allauth's own count of an account's failures is kept by host, and by whether its name or address was typed.
ACCOUNT_RATE_LIMITS |= {"login_failed": "10/m/ip", "account_failures": "5/5m/key"}
ACCOUNT_RATE_LIMITS |= {"guest": "30/h/ip"}  # enough for a club's evening on one network

# What is kept

UPLOADED_MOVES = environment.number("POWERGRID_UPLOADED_MOVES", 2_000_000, digits=10)  # in all uploads
BACKUPS_KEPT = environment.number("POWERGRID_BACKUPS_KEPT", 0, digits=5)  # 0 keeps all

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.cache",
                "django.templatetags.i18n",
                "games.templatetags.pages",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.reading.context.waiting_games",
            ],
        },
    }
]
FORM_RENDERER = "powergrid.web.forms.Renderer"
CSRF_FAILURE_VIEW = "powergrid.web.way_back.csrf_failure"
STATIC_URL = "/static/"
STATIC_ROOT = DATA / "static"
STATIC_ROOT.mkdir(exist_ok=True)
STATICFILES_DIRS = [ASSETS / "static"]
SERVESTATIC_USE_BROTLI = False  # where it happens to be installed, it adds ten seconds to a first start
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "powergrid.web.static_files.Storage"},
}
LANGUAGE_CODE = "en"
LANGUAGES = translations.LANGUAGES
LOCALE_PATHS = [DATA / "locale"]  # filled by `prepare.migrate`
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = "UTC"

LOG_LEVEL = environment.choice("POWERGRID_LOG_LEVEL", "WARNING", "INFO", "ERROR")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "powergrid.config.logs.Formatter",
            "format": "{asctime} {levelname} {name}: {message}",
            "style": "{",
        }
    },
    "filters": {"brief": {"()": "powergrid.config.logs.BriefOutages"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["brief"]}},
    "root": {"handlers": ["stderr"], "level": LOG_LEVEL},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django.request": {"filters": [logs.is_no_health_probe]},
        "celery": {"level": "ERROR" if LOG_LEVEL == "ERROR" else "WARNING"},  # or it notes each sweep
        "psycopg": {"level": "ERROR" if LOG_LEVEL == "ERROR" else "WARNING"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},  # its page explains
    },
}
