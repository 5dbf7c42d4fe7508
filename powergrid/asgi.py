import os

import django
from channels.routing import ProtocolTypeRouter
from servestatic import ServeStaticASGI

from powergrid import static_files
from powergrid.body_limit import BodyLimit
from powergrid.handler import Pages

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "powergrid.settings")
django.setup(set_prefix=False)

from games.consumers import sockets  # noqa: E402 - needs the apps, which the line above loads

pages = ServeStaticASGI(Pages(), **static_files.options())
application = ProtocolTypeRouter({"http": BodyLimit(pages), "websocket": sockets})
