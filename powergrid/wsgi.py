"""For Django's `runserver`. It has no sockets and no tasks: `serve` is the site."""

from django.core.wsgi import get_wsgi_application
from servestatic import ServeStatic

from powergrid.web import static_files

application = ServeStatic(get_wsgi_application(), **static_files.options())
