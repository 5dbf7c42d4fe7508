import os

import django
from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.utils.module_loading import import_string
from servestatic import ServeStaticASGI

from powergrid.web import static_files
from powergrid.web.body_limit import BodyLimit
from powergrid.web.handler import Pages

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "powergrid.settings")
django.setup(set_prefix=False)

pages = ServeStaticASGI(Pages(), **static_files.options())
application = ProtocolTypeRouter(
    {"http": BodyLimit(pages), "websocket": import_string(settings.WEBSOCKET_APPLICATION)}
)
