from django import template

from powergrid import health

register = template.Library()
register.simple_tag(health.report, name="health_report")
