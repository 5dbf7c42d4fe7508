import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

from powergrid.body_limit import BodyLimit

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "powergrid.settings")
pages = get_asgi_application()

from games.consumers import sockets  # noqa: E402 - needs the apps, which the line above loads

application = ProtocolTypeRouter({"http": BodyLimit(pages), "websocket": sockets})
