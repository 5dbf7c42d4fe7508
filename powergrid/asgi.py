"""The site's pages and sockets.

Every view is synchronous, so pages run as WSGI on a pool of threads. Django's ASGI handler would start a
thread for each request: see docs/benchmarks.md.
"""

import os

from a2wsgi import WSGIMiddleware
from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.utils.module_loading import import_string
from servestatic import ServeStaticASGI

from powergrid.web import stack, static_files
from powergrid.web.body_limit import BodyLimit

PAGE_THREADS = 10  # further requests wait their turn, so that a rush costs no memory

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "powergrid.settings")
django = stack.with_room(get_wsgi_application())
pages = ServeStaticASGI(WSGIMiddleware(django, workers=PAGE_THREADS), **static_files.options())
application = ProtocolTypeRouter(
    {
        "http": import_string(settings.API_WAITING)(BodyLimit(pages)),
        "websocket": import_string(settings.WEBSOCKET_APPLICATION),
    }
)
